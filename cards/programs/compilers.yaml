version: 1
suite: compilers
about: Compilers, linkers and archivers, which write build output.
options: -o=<file> -c|--config=<file> -w|--watch
operations: |
  1   cc|c++|gcc|g++|clang|clang++|ld|lld|ar|ranlib [<file>]  # compiles or links the project's code
  1   nasm|nvcc|gfortran|rustc|javac|kotlinc|scalac|swiftc|ghc|emcc [<file>]  # compiles or links the project's code
  1   tinygo [<file>]  # compiles or links the project's code
