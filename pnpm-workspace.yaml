packages:
  - packages/*
  - plugins/*
  - test
allowBuilds:
  esbuild: false
  msgpackr-extract: false
overrides:
  # It needs the compiler's JavaScript API, which TypeScript 7 no longer has.
  dts-bundle-generator>typescript: 5.9.3
