// The source of shapes.bc:
//   clang-22 --target=x86_64-linux-gnu -g -fdebug-compilation-dir=. -c -emit-llvm shapes.c -o shapes.bc

int printf(const char *format, ...);

const struct shape {
  char name[8];
  int sides;
} shapes[] = {{"line", 1}, {"square", 4}, {"hexagon", 6}};

int corners(int index) { return shapes[index].sides; }

int main(void) {
  int total = corners(1) + corners(2);
  printf("%d\n", total);
  return 0;
}
