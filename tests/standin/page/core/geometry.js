/** Plane geometry for Regions and walls. Polygons are flat lists: x0, y0, x1, y1... */

export const along = (a, b, t) => ({
  x: Math.round(a.x + (b.x - a.x) * t),
  y: Math.round(a.y + (b.y - a.y) * t),
});

export const corners = (points) =>
  points.flatMap((x, index) => (index % 2 ? [] : [{ x, y: points[index + 1] }]));

/** How far along a-b the segment c-d crosses it, from 0 to 1, or null. */
export function crossing(a, b, c, d) {
  const cross = (p, q, r, s) => (q.x - p.x) * (s.y - r.y) - (q.y - p.y) * (s.x - r.x);
  const turn = cross(a, b, c, d);
  const [t, u] = [cross(a, c, c, d) / turn, cross(a, c, a, b) / turn];
  return t > 0 && t <= 1 && u >= 0 && u <= 1 ? t : null;
}

export function edges(points) {
  return corners(points).map((corner, index, all) => [corner, all[(index + 1) % all.length]]);
}

export function contains(points, { x, y }) {
  const crossed = edges(points).filter(
    ([a, b]) => a.y > y !== b.y > y && x < a.x + ((y - a.y) * (b.x - a.x)) / (b.y - a.y),
  );
  return crossed.length % 2 === 1;
}

export function boundsOf(points) {
  const [xs, ys] = [0, 1].map((axis) => points.filter((_, index) => index % 2 === axis));
  const [x, y] = [Math.min(...xs), Math.min(...ys)];
  return { x, y, width: Math.max(...xs) - x, height: Math.max(...ys) - y };
}

export function outline({
  type,
  x,
  y,
  width,
  height,
  radius,
  radiusX = radius,
  radiusY = radius,
  points,
  rotation = 0,
  angle,
  length,
}) {
  const towards = (degrees, far) => [
    far * Math.cos(((rotation + degrees) * Math.PI) / 180),
    far * Math.sin(((rotation + degrees) * Math.PI) / 180),
  ];
  const fromOrigin = (offsets) => offsets.flatMap(([dx, dy]) => [x + dx, y + dy]);
  if (type === "cone") {
    const arc = Array.from({ length: 17 }, (_, step) => towards((step / 16 - 0.5) * angle, radius));
    return fromOrigin([[0, 0], ...arc]);
  }
  if (type === "line") {
    const [[ax, ay], [sx, sy]] = [towards(0, length), towards(90, width / 2)];
    return fromOrigin([
      [sx, sy],
      [ax + sx, ay + sy],
      [ax - sx, ay - sy],
      [-sx, -sy],
    ]);
  }
  if (rotation) throw new Error("The stand-in does not model rotated Region shapes");
  if (type === "polygon") return points;
  if (type === "rectangle") return [x, y, x + width, y, x + width, y + height, x, y + height];
  if (type !== "circle" && type !== "ellipse")
    throw new Error(`The stand-in does not model a Region shape "${type}"`);
  const angles = Array.from({ length: 32 }, (_, step) => (step * Math.PI) / 16);
  return angles.flatMap((angle) => [x + radiusX * Math.cos(angle), y + radiusY * Math.sin(angle)]);
}
