# launch.sh <GPUs needed> <command>...
# Turns the resource groups that CTest gave a test into CUDA_VISIBLE_DEVICES.
if [ "$1" -gt "$CUWELD_TEST_GPU_COUNT" ]; then
  echo "Skipped: needs $1 GPU(s), found $CUWELD_TEST_GPU_COUNT"
  exit 77
fi
shift
devices=
for id in $(env | sed -n 's/^CTEST_RESOURCE_GROUP_[0-9]*_GPUS=id:\([0-9]*\),.*/\1/p' | sort -n); do
  devices="$devices,$(echo "$CUWELD_TEST_GPUS" | cut -d, -f$((id + 1)))"
done
export CUDA_VISIBLE_DEVICES="${devices#,}"
exec "$@"
