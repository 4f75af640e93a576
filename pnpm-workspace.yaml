packages:
  - packages/*
# esbuild's binary comes as an optional dependency, so its install script is not needed.
allowBuilds:
  esbuild: false
minimumReleaseAgeExclude:
  - zod@4.7.4
patchedDependencies:
  kafkajs@2.2.4: patches/kafkajs@2.2.4.patch
