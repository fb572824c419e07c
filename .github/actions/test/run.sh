# Turns the action's inputs into a call. They arrive in the environment, so they stay text.
set -eo pipefail
args=()

# Adds each line of a value, after a prefix.
add() {
  while IFS= read -r line; do
    if [[ -n $line ]]; then args+=("$1$line"); fi
  done <<<"${2//$'\r'/}"
}

switch() {
  case $2 in
    true) args+=("--$1") ;;
    false | "") ;;
    *) echo "$1: expected true or false, got $2" >&2 && exit 2 ;;
  esac
}

add --config= "$INPUT_CONFIG"
add --with= "$INPUT_WITH"
add --filter= "$INPUT_FILTER"
add --shard= "$INPUT_SHARD"
add --build-only= "$INPUT_BUILD_ONLY"
add --run-only= "$INPUT_RUN_ONLY"
add --junit= "$INPUT_JUNIT"
switch require-gpu "$INPUT_REQUIRE_GPU"
switch sanitize "$INPUT_SANITIZE"
args+=(--)
add "" "$INPUT_PATHS"
exec node "$(dirname "$0")/../../../packages/cli/dist/cuweld.mjs" test "${args[@]}"
