echo "launchers: rule=$LINK_LAUNCHER linker=1"
exec "$@"
