#include "shapes.h"

static volatile int base = 10;
int seed() { return base * VERSION; }
void fail() { throw Failure(); }
