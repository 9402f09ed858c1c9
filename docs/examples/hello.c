// The source of hello.bc:
//   clang-22 --target=x86_64-linux-gnu -O1 -fno-inline -c -emit-llvm hello.c -o hello.bc

int puts(const char *text);

int counter;

void greet(const char *text) {
  counter++;
  puts(text);
}

int util_twice(int value) { return 2 * value; }

int main(void) {
  greet("Hello");
  return util_twice(counter) - 2;
}
