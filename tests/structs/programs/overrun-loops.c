/* Loops that stay within an array field, and their twins that do not. */
#include "common.h"
#define ROW { char c; int v[4]; int after; long z; }
#define SET(s) ((s).c = 1, (s).v[0] = 2, (s).v[1] = 3, (s).v[2] = 4, (s).v[3] = 5, (s).after = 6, (s).z = 7)
#define UP(s, n) for (int i = 0; i < n; i++) t = t * 3 + s.v[i]
#define DOWN(s, n) for (int i = n - 1; i >= 0; i--) t = t * 3 + s.v[i]
#define DOWN_TO_ONE(s, n) for (int i = n; i > 0; i--) t = t * 3 + s.v[i - 1]
#define POST(s, n) for (int i = n; i--;) t = t * 3 + s.v[i]
#define PRE(s, n) for (int i = n; i;) t = t * 3 + s.v[--i]
#define DO(s, n) { int i = 0; do t = t * 3 + s.v[i++]; while (i != n); }
#define BUMP(s, n) { int *p = s.v, k = n; while (k--) t = t * 3 + *p++; }
#define NEXT(s, n) for (int i = 0; i < n - 1; i++) t = t * 3 + s.v[i + 1]
#define NESTED(s, n) for (int i = 0; i <= n - 1; i++) for (int k = 0; k < 2; k++) t += k * s.v[i]
#define AHEAD(s, n) { int *p = s.v + 2; t += p[n - 3]; }
#define BEHIND(s, n) { int *p = s.v + 3; t += p[1 - n] & 1; }
#define CALLED(s, n) t += total(n, s.v)
#define ONE(kind, walk, n) { struct kind##_##walk ROW s; long t = 0; SET(s); walk(s, n); SHOW(t + s.c + s.z); }
#define BOTH(kind, n) ONE(kind, UP, n) ONE(kind, DOWN, n) ONE(kind, DOWN_TO_ONE, n) ONE(kind, POST, n) ONE(kind, PRE, n) ONE(kind, DO, n) \
  ONE(kind, BUMP, n) ONE(kind, NEXT, n) ONE(kind, NESTED, n) ONE(kind, AHEAD, n) ONE(kind, CALLED, n)
NI static long total(int n, const int *p) { long t = 0; for (; n > 0; n--) t = t * 3 + *p++; return t; }
#define GUARDED(s, n) for (int i = n; i >= 0; i--) if (i < 4) t += s.v[i]
int main(void) {
  BOTH(ok, 4)
  BOTH(no, 5)
  ONE(ok, BEHIND, 4) ONE(ok, GUARDED, 9)
}
