# shellcheck shell=bash
# How Weft's JVM starts, in a checkout and in a release. Source it after common.sh.

java_options=(
  -Djdk.incubator.vector.VECTOR_ACCESS_OOB_CHECK=0
  -XX:MaxRAMPercentage=75
  -XX:+UseTransparentHugePages
  # Hands the loader's garbage back to the system, for the off-heap tables.
  -XX:MinHeapFreeRatio=5 -XX:MaxHeapFreeRatio=15
  # The JVM's own warnings must not mix with results.
  -Xlog:disable '-Xlog:all=warning,cds*=off,aot*=off:stderr'
  -XX:CompileCommand=quiet
)
# Uncompiled, vector loops are a hundred times slower: compile them at once, and wait for it.
for class in DenseTile {Row,Value,Tile,Gaussian,Pooling,Mutual,Map}Loops; do
  java_options+=(
    "-XX:CompileCommand=dontinline,weft.compute.cpu.$class::*"
    "-XX:CompileCommand=CompileThresholdScaling,weft.compute.cpu.$class::*,0.002"
    "-XX:CompileCommand=BackgroundCompilation,weft.compute.cpu.$class::*,false"
  )
done

# archive_classes JAR: saves the classes that the verbs load, ready to map. It suits only this JVM
# and this jar; with any other, Weft merely starts later.
archive_classes() {
  if "$JAVA_HOME/bin/java" "${java_options[@]}" -XX:ArchiveClassesAtExit="$1.jsa.new" \
    -jar "$1" rehearse &>/dev/null; then mv "$1.jsa.new" "$1.jsa"; fi
}

# launch JAR ARGUMENT...
launch() {
  use_java java
  [[ ! -f $1.jsa ]] || java_options+=(-XX:SharedArchiveFile="$1.jsa")
  # Huge pages for the off-heap tables. It comes first, so that the user's own setting wins.
  export GLIBC_TUNABLES=glibc.malloc.hugetlb=1${GLIBC_TUNABLES:+:$GLIBC_TUNABLES}
  set -f
  # shellcheck disable=SC2086
  exec "$JAVA_HOME/bin/java" "${java_options[@]}" ${WEFT_JAVA_OPTS:-} -jar "$@"
}
