# shellcheck shell=bash disable=SC2154
# The stages of scripts/gpu-check, which exports weft (the launcher) and scratch (a folder).
# Their stdout goes into the summary.

quietly() { "$@" >&2; }

describe_device() {
  echo "JAVA_HOME is ${JAVA_HOME:-unset}" >&2
  "$weft" devices --device cuda
}

# sanitize TOOL [OPTION]. The process that it starts is the launcher, and only later the JVM.
sanitize() {
  compute-sanitizer --tool "$1" --target-processes all --launch-timeout 0 --error-exitcode 1 \
    --print-limit 20 "$weft" devices --device cuda "${@:2}" >&2
}

# on_dataset FOLDER ARGUMENT...
on_dataset() {
  local docs=()
  ! has_text "$1" || docs=(--docs "$1"/docs.tsv*)
  "$weft" "${@:2}" --edges "$1"/edges.tsv* "${docs[@]}"
}

has_text() { [[ -f $1/docs.tsv || -f $1/docs.tsv.gz ]]; }

# link_aucs FOLDER OPTION...: prints the AUC over all test pairs and over the seen ones.
link_aucs() {
  on_dataset "$1" evaluate links "${@:2}" --format tsv |
    awk -F '\t' '{ value[$1] = $2 } END { print value["AUC"] "\t" value["seen AUC"] }'
}

# agrees_with_cpu FOLDER POINTS OPTION...
agrees_with_cpu() {
  local gpu cpu
  gpu=$(link_aucs "$1" "${@:3}" --device cuda) &&
    cpu=$(link_aucs "$1" "${@:3}" --device cpu --threads 4) || return
  awk -F '\t' -v points="$2" '
    function near(a, b) { return a + 0 > 0 && (a - b) ^ 2 < points ^ 2 + 1e-6 }
    {
      printf "all: cuda %s, cpu %s; seen: cuda %s, cpu %s\n", $1, $3, $2, $4
      exit !(near($1, $3) && near($2, $4))
    }' <<<"$gpu"$'\t'"$cpu" || die "the AUCs differ by more than $2 points"
}

# streams_as_on_cpu FOLDER OPTION...: the card gets too little room for a thousand nodes.
streams_as_on_cpu() {
  local notes status=0
  notes=$(mktemp -p "$scratch") || return
  (agrees_with_cpu "$1" 1 "${@:2}" --dim 32 --gpu-memory 200K) 2>"$notes" || status=$?
  cat "$notes" >&2
  ((status == 0)) || return "$status"
  grep -q 'in blocks' "$notes" || die "nothing was streamed"
}

# repeats_itself FOLDER STEPS
repeats_itself() {
  local model=$scratch/model-${1##*/} run
  for run in 1 2; do
    on_dataset "$1" train --method cahne-a --device cuda --steps "$2" --out "$model-$run" \
      >/dev/null || return
  done
  diff -rq "$model"-{1,2} >&2
}

# pairs_per_second FOLDER OPTION...
pairs_per_second() {
  "$weft" train --edges "$1/edges.tsv" --device cuda --out "$scratch/timed" "${@:2}" | grep ^pairs/s
}

export -f die quietly describe_device sanitize on_dataset has_text agrees_with_cpu repeats_itself
export -f link_aucs pairs_per_second streams_as_on_cpu
