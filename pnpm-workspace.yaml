packages:
  - packages/*
  - plugins/*
  - test
allowBuilds:
  esbuild: false
  msgpackr-extract: false
