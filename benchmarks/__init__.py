"""pyir's speed, as ratios beside LLVM's own tools. `docs/performance.md` explains how to run it."""
