// The source of coverage.bc, the run-time library of the cookbook's block coverage:
//   clang-14 --target=x86_64-pc-linux-gnu -O2 -c -emit-llvm coverage.c -o coverage.bc

int dprintf(int descriptor, const char *format, ...);

static const long long *counts;
static const char *const *places;
static int total;

void coverage_start(const long long *all_counts, const char *const *all_places, int blocks) {
  counts = all_counts;
  places = all_places;
  total = blocks;
}

void coverage_report(void) {
  for (int block = 0; block < total; block++)
    dprintf(2, "%lld %s\n", counts[block], places[block]);
}
