# shellcheck shell=bash
# What the scripts share. Source it; it runs nothing, and works in macOS's bash 3.2.

# Prints one line, led by the script's name, and exits.
die() {
  echo "${0##*/}: $*" >&2
  exit 1
}

has() { command -v "$1" >/dev/null; }

# with_lock FILE COMMAND...: runs COMMAND in a subshell once no other holder of FILE is running.
with_lock() {
  mkdir -p "${1%/*}"
  (
    # macOS has no flock program.
    if has flock; then flock 9; else perl -e 'flock STDIN, 2 or die' <&9; fi
    "${@:2}"
  ) 9>>"$1"
}

# is_stale PRODUCT SOURCE...: whether PRODUCT is missing, or older than a SOURCE or anything in one.
# Folders count too, so that deleting a file is a change.
is_stale() {
  [[ ! -e $1 || -n $(find "${@:2}" -newer "$1" -print -quit) ]]
}

# include_all FILE...: prints one translation unit made of all the files.
include_all() { printf '#include "%s"\n' "$@"; }

# Sets nvcc to the CUDA compiler, or fails. WEFT_NVCC names one, or is "none".
find_nvcc() {
  [[ ${WEFT_NVCC:-} != none ]] || return 1
  if [[ -n ${WEFT_NVCC:-} ]]; then
    nvcc=$WEFT_NVCC
    has "$nvcc" || die "WEFT_NVCC is $nvcc, which is not a program"
    return
  fi
  for nvcc in nvcc "${CUDA_HOME:-/usr/local/cuda}/bin/nvcc" /usr/local/cuda/bin/nvcc; do
    if has "$nvcc"; then return; fi
  done
  return 1
}

# is_java_25 FOLDER TOOL: whether FOLDER holds Java 25 or later with that tool. Starts no JVM.
is_java_25() {
  local line
  [[ -x $1/bin/$2 && -r $1/release ]] || return 1
  while read -r line; do
    if [[ $line =~ ^JAVA_VERSION=\"([0-9]+) ]]; then return $((BASH_REMATCH[1] < 25)); fi
  done <"$1/release"
  return 1
}

# use_java TOOL: exports JAVA_HOME as Java 25 or later with TOOL (java to run, javac to build).
use_java() {
  local home on_path
  if is_java_25 "${JAVA_HOME:-}" "$1"; then return; fi
  on_path=$(readlink -f "$(command -v "$1")") || true
  for home in "${on_path%/bin/*}" /usr/lib/jvm/* "${SDKMAN_DIR:-${HOME:-}/.sdkman}"/candidates/java/* \
    "$([[ ! -x /usr/libexec/java_home ]] || /usr/libexec/java_home -v 25+ 2>/dev/null)"; do
    if is_java_25 "$home" "$1"; then
      export JAVA_HOME=$home
      return
    fi
  done
  die "found no Java 25 or later in JAVA_HOME, PATH or the usual folders; install one, or point JAVA_HOME at it"
}

use_maven() {
  use_java javac
  has mvn || die "building needs Maven (mvn) on PATH"
  # Otherwise Maven writes terminal escapes even in batch mode.
  export MAVEN_OPTS="-Djansi.noreset=true ${MAVEN_OPTS:-}"
}
