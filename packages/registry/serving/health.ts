import { Hono } from "hono";
import type { Env } from "../http/requests.ts";

export const healthRoutes = new Hono<Env>().get("/health", async (c) => {
  try {
    await c.var.service.db.selectFrom("users").select("id").limit(1).execute();
    return c.json({ status: "ok" });
  } catch (error) {
    c.var.service.settings.onError?.(error);
    return c.json({ message: "the database does not answer" }, 503);
  }
});
