#include "shapes.h"

#include <cstdio>

extern "C" void answer() {
  std::vector<Shape *> shapes = {make_square(3), new Square(4)};
  int area = 0, version = 0, code = 0;
  for (Shape *shape : shapes) {
    area += shape->area();
    version += dynamic_cast<Square *>(shape)->version();
    delete shape;
  }
  try {
    fail();
  } catch (const Failure &failure) {
    code = failure.code;
  }
  std::printf("%d %d %d %d %d %d %d\n", area, version, code, calls(), started, depth, Box<int>(scaled(5)).value);
}
