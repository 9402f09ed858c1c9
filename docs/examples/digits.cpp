// The source of digits.bc:
//   clang++-22 --target=x86_64-pc-linux-gnu -g -fdebug-compilation-dir=. -c -emit-llvm digits.cpp -o digits.bc

extern "C" int printf(const char *format, ...);

struct BadDigit {
  char found;
};

inline int digit(char c) {
  if (c < '0' || c > '9')
    throw BadDigit{c};
  return c - '0';
}

int main(int argc, char **argv) {
  int sum = 0;
  try {
    for (const char *next = argc > 1 ? argv[1] : ""; *next; next++)
      sum += digit(*next);
  } catch (const BadDigit &error) {
    printf("'%c' is not a digit\n", error.found);
    return 1;
  }
  printf("the digits add up to %d\n", sum);
  return 0;
}
