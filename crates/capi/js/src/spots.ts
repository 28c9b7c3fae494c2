// Positions, to and from the module's memory.

import { PositionLayout, RegionLayout, type Result, SpotsLayout } from "./abi.js";
import { coordinate } from "./arguments.js";
import type { Native } from "./native.js";
import type { Position, Spots } from "./types.js";

export function readPosition(native: Native, address: number): Required<Position> {
  return { x: native.i32(address + PositionLayout.X), y: native.i32(address + PositionLayout.Y), z: native.i32(address + PositionLayout.Z) };
}

export function writePosition({ view }: Native, address: number, { x, y, z = 0 }: Position): void {
  view.setInt32(address + PositionLayout.X, coordinate(x), true);
  view.setInt32(address + PositionLayout.Y, coordinate(y), true);
  view.setInt32(address + PositionLayout.Z, coordinate(z), true);
}

export function readSpots(native: Native, address: number): Required<Spots> {
  return {
    points: native.array(address + SpotsLayout.Points, address + SpotsLayout.PointCount, PositionLayout.Size, (at) => readPosition(native, at)),
    regions: native.array(address + SpotsLayout.Regions, address + SpotsLayout.RegionCount, RegionLayout.Size, (at) => ({
      min: readPosition(native, at + RegionLayout.Min),
      max: readPosition(native, at + RegionLayout.Max),
    })),
  };
}

/** Calls `use` with the address of the spots, and checks its result. */
export function withSpots(native: Native, spots: Spots, use: (address: number) => Result): boolean {
  if (Array.isArray(spots)) throw new TypeError("spots are `{ points, regions }`, not an array");
  const { points = [], regions = [] } = spots;
  return native.borrow(SpotsLayout.Size + points.length * PositionLayout.Size + regions.length * RegionLayout.Size, (address) => {
    let next = address + SpotsLayout.Size;
    native.view.setUint32(address + SpotsLayout.Points, next, true);
    native.view.setUint32(address + SpotsLayout.PointCount, points.length, true);
    for (const point of points) {
      writePosition(native, next, point);
      next += PositionLayout.Size;
    }
    native.view.setUint32(address + SpotsLayout.Regions, next, true);
    native.view.setUint32(address + SpotsLayout.RegionCount, regions.length, true);
    for (const { min, max } of regions) {
      writePosition(native, next + RegionLayout.Min, min);
      writePosition(native, next + RegionLayout.Max, max);
      next += RegionLayout.Size;
    }
    return native.check(use(address));
  });
}
