#!/usr/bin/env bash
# Usage: sanitize.sh [SUITE | TEST_FILE]... Runs test.sh on a build with AddressSanitizer and UBSan.
# shellcheck source=scripts/common.sh
source "$(dirname "$0")/common.sh"

export BUILD_DIR=$BUILD_DIR-sanitize CXX=g++
flags='-O1 -g1 -fno-omit-frame-pointer -D_GLIBCXX_ASSERTIONS -fsanitize=address,undefined -fno-sanitize-recover=all'
scripts/build.sh -DMERIT_UNIT_TESTS=ON -DCMAKE_BUILD_TYPE=None -DCMAKE_CXX_FLAGS="$flags"

# Left to itself, the runtime starts inside another library's call of newlocale, and deadlocks on the locale's lock.
starter=$(mktemp --suffix=.so)
trap 'rm -f "$starter"' EXIT
g++ -xc -shared -fPIC -Wl,-z,initfirst -o "$starter" - \
  <<<'void __asan_init(void); __attribute__((constructor)) static void start(void) { __asan_init(); }'
chmod a+r "$starter"

# The server is not instrumented, so the runtime must be loaded ahead of it, with the library whose throw it wraps.
SERVER_PRELOAD=$(g++ -print-file-name=libasan.so):$(g++ -print-file-name=libstdc++.so):$starter
export SERVER_PRELOAD

# A server never frees its last memory, and measures its stack by the addresses of local variables.
export ASAN_OPTIONS=abort_on_error=1:detect_leaks=0:detect_stack_use_after_return=0
export UBSAN_OPTIONS=abort_on_error=1:print_stacktrace=1
scripts/test.sh "$@"
