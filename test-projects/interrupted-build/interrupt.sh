# Runs its arguments in a session of their own, and kills that session as soon as nvlink runs in it.
setsid "$@" &
session=$!
until pgrep -s $session -x nvlink; do
  if ! kill -0 $session; then
    echo "expected to see nvlink run, got a finished build"
    exit 1
  fi
done
while pkill -KILL -s $session -r D,R,S; do :; done
