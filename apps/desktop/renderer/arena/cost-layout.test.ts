import fc from "fast-check";
import { expect, test } from "vitest";
import { boxOf, frontierOf, layOutCosts, overlap } from "./cost-layout.ts";

const rival = (geneName, passed, meanFuel) => ({
  geneName,
  passed,
  total: 100,
  meanFuel,
});

test("the frontier holds those that nothing beats on both counts, ties included", () => {
  const rows = [
    rival("best", 100, 50),
    rival("twin", 100, 50),
    rival("dearer", 100, 51),
    rival("cheap", 60, 10),
    rival("worse", 59, 10),
  ];
  expect(frontierOf(rows).map(({ geneName }) => geneName)).toEqual([
    "cheap",
    "best",
    "twin",
  ]);
});

test("every rival has a mark, and no mark or name covers another or leaves the picture", () => {
  const rivals = fc.array(
    fc.tuple(
      fc.string({ minLength: 1, maxLength: 64, size: "max" }),
      fc.nat(100),
      fc.oneof(fc.nat(3), fc.nat(5e9)),
    ),
    { minLength: 1, maxLength: 20, size: "max" },
  );
  const property = fc.property(rivals, (made) => {
    const rows = made.map((parts) => rival(...parts));
    const { spots } = layOutCosts(rows, 232, 200);
    expect(spots.flatMap((spot) => spot.rivals)).toHaveLength(rows.length);
    const boxes = spots
      .flatMap((spot) => [boxOf(spot), spot.label ?? []])
      .flat();
    const misplaced = boxes.filter(
      (box) =>
        !(box.left >= 0 && box.left + box.width <= 232.001) ||
        !(box.top >= 0 && box.top + box.height <= 200) ||
        boxes.some((other) => other !== box && overlap(box, other)),
    );
    expect(misplaced).toEqual([]);
  });
  fc.assert(property, { seed: 1 });
});
