import { expect, onTestFinished, test } from "vitest";
import { clientOf, onEachDatabase, testRegistry } from "../registry.fixture.ts";
import { s256, startProvider } from "./provider.fixture.ts";
import { providersIn } from "./settings.ts";

const VERIFIER = "v".repeat(43);
const MINUTE = 60_000;
const DAY = 24 * 60 * MINUTE;

/** Two replicas, which take the steps of a sign-in in turn. "first" is invited. */
async function team(dialect, env = {}) {
  const provider = await startProvider();
  onTestFinished(provider.close);
  let time = Date.now();
  const errors = [];
  const one = await testRegistry(dialect, {
    providers: providersIn({ ...provider.env, ...env }),
    now: () => new Date(time),
    onError: (error) => errors.push(error.message),
  });
  const other = await one.replica();
  const admin = await one.user("admin", { isAdmin: true });
  await admin.rpc("add_user", {
    username: "first",
    github: "FIRST",
    gitlab: "first",
  });

  // Exactly what Rotifer's own clients send: a fixed address, and no state.
  const authorize = (more = {}) =>
    one.send(
      "GET",
      `/auth/v1/authorize?${new URLSearchParams({
        provider: "github",
        redirect_to: "http://localhost:9876/callback",
        code_challenge: s256(VERIFIER),
        code_challenge_method: "S256",
        ...more,
      })}`,
    );
  const atProvider = async (more?) => {
    const page = (await authorize(more)).headers.get("location");
    const { headers } = await fetch(page, { redirect: "manual" });
    return new URL(headers.get("location"));
  };
  const comeBack = async (more?) => {
    const { headers } = await other.send("GET", (await atProvider(more)).href);
    return new URL(headers.get("location"));
  };
  const redeem = (back, code_verifier = VERIFIER) =>
    one.send("POST", "/auth/v1/token?grant_type=pkce", {
      auth_code: back.searchParams.get("code"),
      code_verifier,
    });
  const userOf = (grant) =>
    clientOf(other, grant.access_token).send("GET", "/auth/v1/user");
  return {
    ...{ provider, one, other, admin, errors },
    ...{ authorize, atProvider, comeBack, redeem, userOf },
    pass: (ms) => (time += ms),
    signIn: async () => (await redeem(await comeBack())).body,
    refresh: ({ refresh_token }, replica = other) =>
      replica.send("POST", "/auth/v1/token?grant_type=refresh_token", {
        refresh_token,
      }),
    /** The user that this person becomes, or why they are turned away. */
    async outcomeFor(person, name = "github") {
      provider.person = person;
      const back = await comeBack({ provider: name });
      return (
        back.searchParams.get("error_description") ??
        `@${(await userOf((await redeem(back)).body)).body.user_metadata.user_name}`
      );
    },
  };
}

onEachDatabase((dialect) => {
  test("an invited person signs in across replicas, and no secret is stored", async () => {
    const { one, comeBack, redeem, userOf } = await team(dialect);
    for (const provider of ["github", "gitlab"]) {
      const back = await comeBack({ provider });
      expect(back.href).toMatch(/^http:\/\/localhost:9876\/callback\?code=/);
      const { body: grant } = await redeem(back);
      expect((await userOf(grant)).body).toMatchObject({
        user_metadata: { user_name: "first", provider_id: "1" },
        app_metadata: { provider, is_admin: false },
      });
      const { db } = one.service;
      const rows = await db.selectFrom("tokens").selectAll().execute();
      for (const secret of [grant.access_token, grant.refresh_token])
        expect(JSON.stringify(rows)).not.toContain(secret.slice(4));
    }
  });

  test("a wrong, used or late state is refused", async () => {
    const { other, atProvider, pass } = await team(dialect);
    const statusOf = async (url) => (await other.send("GET", `${url}`)).status;
    const callback = await atProvider();
    const wrong = new URL(callback);
    wrong.searchParams.set("state", "wrong");
    expect(await statusOf(wrong)).toBe(400);
    expect(await statusOf(callback.href.replace("github", "gitlab"))).toBe(400);
    expect(await statusOf(callback)).toBe(302);
    expect(await statusOf(callback)).toBe(400);
    const late = await atProvider();
    pass(11 * MINUTE);
    expect(await statusOf(late)).toBe(400);
  });

  test("a code works once, soon, and with its own verifier", async () => {
    const { comeBack, redeem, pass } = await team(dialect);
    const back = await comeBack();
    const both = await Promise.all([redeem(back), redeem(back)]);
    expect(both.map(({ status }) => status).sort()).toEqual([200, 401]);
    const guessed = await comeBack();
    expect((await redeem(guessed, "w".repeat(43))).status).toBe(401);
    expect((await redeem(guessed)).status).toBe(401);
    const late = await comeBack();
    pass(3 * MINUTE);
    expect((await redeem(late)).status).toBe(401);
  });

  test("a browser is sent back only to loopback, and only with S256", async () => {
    const { authorize } = await team(dialect);
    for (const redirect_to of [
      "https://example.test/callback",
      "http://localhost.example.test/",
      "http://127.0.0.1@example.test/",
      "http://example.test\\@localhost/",
      "javascript://localhost/%0a1",
      "//localhost/",
    ])
      expect((await authorize({ redirect_to })).status, redirect_to).toBe(400);
    for (const wrong of [
      { code_challenge_method: "plain" },
      { code_challenge: "" },
      { provider: "other" },
    ])
      expect((await authorize(wrong)).status).toBe(400);
  });

  test("refreshing rotates both tokens, and a copied one ends the sign-in", async () => {
    const { one, signIn, refresh, userOf, pass } = await team(dialect);
    const first = await signIn();
    pass(61 * MINUTE);
    expect((await userOf(first)).status).toBe(200);
    pass(5 * MINUTE);
    expect((await userOf(first)).status).toBe(401);
    const race = await Promise.all([refresh(first), refresh(first, one)]);
    expect(race.map(({ status }) => status).sort()).toEqual([200, 401]);
    const second = race.find(({ status }) => status === 200).body;
    expect((await userOf(second)).status).toBe(200);
    const asAccess = { access_token: second.refresh_token };
    expect((await userOf(asAccess)).status).toBe(401);
    pass(2 * MINUTE);
    expect((await refresh(first)).status).toBe(401);
    expect((await userOf(second)).status).toBe(401);
    expect((await refresh(second)).status).toBe(401);

    const old = await signIn();
    pass(30 * DAY - MINUTE);
    const renewed = (await refresh(old)).body;
    expect((await userOf(renewed)).status).toBe(200);
    pass(2 * MINUTE);
    expect((await userOf(renewed)).status).toBe(401);
    expect((await refresh(renewed)).status).toBe(401);
  });

  test("signing out ends that sign-in on every replica, and no other", async () => {
    const { one, signIn, refresh, userOf } = await team(dialect);
    const [gone, kept] = [await signIn(), await signIn()];
    expect((await userOf(gone)).status).toBe(200);
    await clientOf(one, gone.access_token).post("/auth/v1/logout");
    expect((await userOf(gone)).status).toBe(401);
    expect((await refresh(gone)).status).toBe(401);
    const client = clientOf(one, kept.access_token);
    expect(await client.rpc("create_token", { name: "ci" })).toMatchObject({
      username: "first",
    });
  });

  test("by default only the invited get in, and an account is its id and not its name", async () => {
    const { admin, outcomeFor, pass, one } = await team(dialect);
    const NO_MEMBER = expect.stringContaining("is not a member");
    expect(await outcomeFor({ id: 7, login: "stranger" })).toEqual(NO_MEMBER);
    expect(await outcomeFor({ id: 8, login: "admin" })).toEqual(NO_MEMBER);
    expect(await outcomeFor(null)).toContain("declined");
    expect(await outcomeFor({ id: 1, login: "first" })).toBe("@first");
    expect(await outcomeFor({ id: 9, login: "first" })).toEqual(NO_MEMBER);
    expect(await outcomeFor({ id: 1, login: "renamed" })).toBe("@first");
    expect(await admin.rpc("list_users")).toHaveLength(2);

    await admin.rpc("change_user", { username: "first", isDisabled: true });
    expect(await outcomeFor({ id: 1, login: "renamed" })).toContain("disabled");
    await admin.rpc("add_user", { username: "slow", github: "slow" });
    pass(15 * DAY);
    expect(await outcomeFor({ id: 3, login: "slow" })).toEqual(NO_MEMBER);
    expect(await one.get("genes")).toEqual([]);
  });

  test("members of an allowed organisation join by themselves, under a free name, while they are members", async () => {
    const { admin, outcomeFor } = await team(dialect, {
      ROTIFER_GITHUB_ALLOW: "other, Team",
      ROTIFER_GITLAB_ALLOW: "team/tools",
    });
    const groups = { team: "active" };
    const second = { id: 2, login: "second" };
    expect(
      await outcomeFor({ ...second, groups: { team: "pending" } }),
    ).toContain("not a member");
    expect(await outcomeFor({ ...second, groups })).toBe("@second");
    expect(await outcomeFor(second)).toContain("not a member");
    for (const login of ["Admin", "local"])
      expect(await outcomeFor({ id: 4, login, groups })).toContain("not free");
    await admin.rpc("add_user", { username: "admin-2", github: "admin" });
    expect(await outcomeFor({ id: 4, login: "Admin" })).toBe("@admin-2");

    const inGitLab = (login, group) =>
      outcomeFor({ id: 2, login, groups: { [group]: "active" } }, "gitlab");
    expect(await inGitLab("third", "team/tools-2")).toContain("not a member");
    expect(await inGitLab("second", "team/tools")).toContain("not free");
    expect(await inGitLab("third", "Team/Tools")).toBe("@third");
  });

  test("a wrong client secret is explained in the log, and not quoted", async () => {
    const { outcomeFor, errors, provider } = await team(dialect, {
      ROTIFER_GITHUB_CLIENT_SECRET: "mistyped",
    });
    expect(await outcomeFor(provider.person)).toContain("its log says why");
    expect(errors).toEqual([
      `${provider.url}/login/oauth/access_token answered 200 with incorrect_client_credentials`,
    ]);
  });
});

test("a provider that is half set up, or over plain http, is refused", () => {
  const env = { ROTIFER_GITHUB_CLIENT_ID: "id" };
  expect(() => providersIn(env)).toThrow("CLIENT_SECRET is not set");
  const whole = { ...env, ROTIFER_GITHUB_CLIENT_SECRET: "secret\r\n" };
  expect(providersIn(whole)).toMatchObject([
    { apiUrl: "https://api.github.com", clientSecret: "secret", allow: [] },
  ]);
  expect(() =>
    providersIn({ ...whole, ROTIFER_GITHUB_URL: "http://git.example.test" }),
  ).toThrow("https://");
  expect(() =>
    providersIn({ ...whole, ROTIFER_GITHUB_ALLOW: "team,*" }),
  ).toThrow("not a list");
});
