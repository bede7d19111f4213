version: 1
suite: bundlers
about: Bundlers and transpilers for JavaScript, TypeScript and CSS.
options: -o=<file> -c|--config=<file> -w|--watch
operations: |
  1   webpack|rollup|esbuild|parcel|tsup|swc|babel|postcss|tailwindcss|sass [<file>]  # builds the project's bundle
  1   lessc|tsdown|unbuild|rspack|rsbuild|rolldown|terser|uglifyjs|tshy|bundt [<file>]  # builds the project's bundle
  1   microbundle|browserify|pkgroll|ncc|buble|coffee|pegjs|peggy|ascjs [<file>]  # builds the project's bundle
