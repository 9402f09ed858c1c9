// Runs module.bc once for each byte on standard input, and answers with a line that holds the wait status.
// The byte is 'O' to optimise first. What the program prints goes to the file "output".
// A fork costs far less than starting lli, and this heap shows a wrong size, which the C library's would forgive.
#include <llvm-c/Analysis.h>
#include <llvm-c/BitReader.h>
#include <llvm-c/Core.h>
#include <llvm-c/ExecutionEngine.h>
#include <llvm-c/Transforms/PassBuilder.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

enum { MARGIN = 256, UNSET = 0xA5, FREED = 0xDD, SECONDS = 20, MOST_OUTPUT = 1 << 20 };

typedef struct { size_t size, freed; unsigned char before[MARGIN], data[]; } Block;

static _Alignas(16) unsigned char heap[1 << 24];
static size_t used;
static int checking;

void *__libc_malloc(size_t), *__libc_calloc(size_t, size_t), *__libc_realloc(void *, size_t), __libc_free(void *);

static void fail(const char *message) {
  printf("<%s>", message);
  fflush(stdout);
  _exit(1);
}

static size_t span(size_t size) { return sizeof(Block) + (size + MARGIN + 15) / 16 * 16; }

static Block *block_of(void *data) {
  return (size_t)data - (size_t)heap < sizeof heap ? (Block *)data - 1 : NULL;
}

void *malloc(size_t size) {
  if (!checking) return __libc_malloc(size);
  if (size > sizeof heap) return NULL;
  size_t start = __atomic_fetch_add(&used, span(size), __ATOMIC_RELAXED);
  if (start + span(size) > sizeof heap) fail("out of memory");
  Block *block = memset(heap + start, UNSET, span(size));
  block->size = size;
  block->freed = 0;
  return block->data;
}

void *calloc(size_t count, size_t size) {
  if (!checking) return __libc_calloc(count, size);
  void *data = malloc(count * size);
  return data ? memset(data, 0, count * size) : NULL;
}

void free(void *data) {
  Block *block = block_of(data);
  if (!block) return __libc_free(data);
  if (block->freed) fail("freed twice, or not a block");
  block->freed = 1;
  memset(data, FREED, block->size);
}

void *realloc(void *old, size_t size) {
  Block *block = block_of(old);
  if (!block) return old ? __libc_realloc(old, size) : malloc(size);
  void *data = memcpy(malloc(size), old, size < block->size ? size : block->size);
  free(old);
  return data;
}

// C++'s sized operator delete.
void _ZdlPvm(void *data, size_t size) {
  if (block_of(data) && block_of(data)->size != size) fail("deleted with the wrong size");
  free(data);
}

static void check_margins(void) {
  for (size_t at = 0; at < used; at += span(((Block *)(heap + at))->size)) {
    Block *block = (Block *)(heap + at);
    for (int i = 0; i < MARGIN; i++)
      if (block->before[i] != UNSET || block->data[block->size + i] != UNSET) fail("written outside a block");
  }
}

// This runs after the program's destructors, and before LLVM's, which would only take time.
static void leave(int status, void *unused) {
  check_margins();
  fflush(stdout);
  _exit(status);
}

static LLVMExecutionEngineRef load(int optimise) {
  LLVMMemoryBufferRef buffer;
  LLVMModuleRef module;
  LLVMExecutionEngineRef engine;
  struct LLVMMCJITCompilerOptions options;
  char *error;
  if (LLVMCreateMemoryBufferWithContentsOfFile("module.bc", &buffer, &error)) fail(error);
  if (LLVMParseBitcodeInContext2(LLVMContextCreate(), buffer, &module)) fail("bad bitcode");
  if (LLVMVerifyModule(module, LLVMReturnStatusAction, &error)) fail(error);
  LLVMValueRef handle = LLVMGetNamedGlobal(module, "__dso_handle");
  if (handle) LLVMSetInitializer(handle, LLVMConstNull(LLVMGlobalGetValueType(handle)));
  if (optimise && LLVMRunPasses(module, "default<O2>", NULL, LLVMCreatePassBuilderOptions())) fail("cannot optimise");
  LLVMInitializeMCJITCompilerOptions(&options, sizeof options);
  if (LLVMCreateMCJITCompilerForModule(&engine, module, &options, sizeof options, &error)) fail(error);
  return engine;
}

static void run(int optimise) {
  setrlimit(RLIMIT_FSIZE, &(struct rlimit){MOST_OUTPUT, MOST_OUTPUT});
  setrlimit(RLIMIT_CORE, &(struct rlimit){0, 0});
  alarm(SECONDS);
  freopen("output", "w", stdout);
  dup2(fileno(stdout), STDERR_FILENO);
  LLVMExecutionEngineRef engine = load(optimise);
  int (*entry)(void) = (int (*)(void))LLVMGetFunctionAddress(engine, "main");
  on_exit(leave, NULL);
  checking = 1;
  LLVMRunStaticConstructors(engine);
  exit(entry());
}

int main(void) {
  LLVMLinkInMCJIT();
  LLVMInitializeNativeTarget();
  LLVMInitializeNativeAsmPrinter();
  for (char request; read(STDIN_FILENO, &request, 1) == 1;) {
    int status;
    if (!fork()) run(request == 'O');
    wait(&status);
    dprintf(STDOUT_FILENO, "%d\n", status);
  }
}
