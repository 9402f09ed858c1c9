/* At -O0, a struct named ok_* must be found safe, and one named no_* unsafe. */
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#define NI __attribute__((noinline))
#define SHOW(x) printf("%d: %ld\n", __LINE__, (long)(x))
#define BODY { char a; long b; short c; int d; }
#define FILL(s) ((s).a = 1, (s).b = 20, (s).c = 300, (s).d = 4000)
#define SUM(s) ((s).a + 3 * (s).b + 5 * (s).c + 7 * (s).d)
