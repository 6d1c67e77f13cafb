"""A 2D controller for protocol 1: it moves a box, then pushes it out of whatever it is in."""

import json
import math
import sys
from typing import Any

Point = list[float]


class Solid:
    def __init__(self, points: list[Point]) -> None:
        xs, ys = [x for x, _ in points], [y for _, y in points]
        self.left, self.right, self.bottom, self.top = min(xs), max(xs), min(ys), max(ys)
        normals = [(1.0, 0.0), (-1.0, 0.0), (0.0, 1.0), (0.0, -1.0)]
        for (ax, ay), (bx, by) in zip(points, points[1:] + points[:1], strict=True):
            if length := math.hypot(bx - ax, by - ay):
                normals.append(((by - ay) / length, (ax - bx) / length))
        self.faces = [(nx, ny, max(nx * x + ny * y for x, y in points)) for nx, ny in normals]


class Controller:
    def __init__(self, start: dict[str, Any]) -> None:
        self.x, self.y = start["feet"]
        self.width, self.height = start["character"]["size"]
        self.least_ground_y = math.cos(math.radians(start["character"]["max_slope"]))
        self.solids = [Solid(solid["points"]) for solid in start["solids"]]

    def tick(self, message: dict[str, Any]) -> dict[str, Any]:
        x, y = self.x + message["wanted"][0], self.y + message["wanted"][1]
        half_x, half_y = self.width / 2, self.height / 2
        grounded = ceiling = wall = False
        for solid in self.solids:
            if solid.left - half_x < x < solid.right + half_x and solid.bottom - self.height < y < solid.top:
                depth, nx, ny = min(
                    (reach + half_x * abs(nx) + half_y * abs(ny) - nx * x - ny * (y + half_y), nx, ny)
                    for nx, ny, reach in solid.faces
                )
                if depth > 0 and ny >= self.least_ground_y:
                    y, grounded = y + depth / ny, True
                elif depth > 0:
                    x, y = x + nx * depth, y + ny * depth
                    ceiling, wall = ceiling or ny < -0.7, wall or ny >= -0.7
        self.x, self.y = x, y
        return {"feet": [x, y], "grounded": grounded, "ceiling": ceiling, "wall": wall}


def main() -> None:
    for line in sys.stdin:
        message = json.loads(line)
        if message["type"] == "start":
            if message["dimensions"] == 2:
                controller = Controller(message)
            reply: dict[str, Any] = {"motor": "shared", "dimensions": 2}
        else:
            reply = controller.tick(message)
        print(json.dumps(reply), flush=True)


if __name__ == "__main__":
    main()
