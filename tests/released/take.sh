#!/bin/sh
# take.sh COMMIT: replaces `files` with what the checks need from that release, and records what each file holds.
set -eu
commit=$(git rev-parse --verify "${1:?usage: take.sh COMMIT}^{commit}")
cd "$(dirname "$0")"
archive=$(mktemp)
trap 'rm -f "$archive"' EXIT
git -C ../.. archive --output "$archive" "$commit" \
    README.md docs/kotlin.md docs/node.md docs/python.md docs/rust.md docs/swift.md \
    tests/fixtures/events.json tests/fixtures/recording.json tests/fixtures/snapshot.json \
    core/api.txt core/examples/demo.rs \
    bindings/node/api.txt bindings/node/README.md bindings/node/examples bindings/node/test/types \
    bindings/python/api.txt bindings/python/README.md bindings/python/examples bindings/python/tests/typing_samples.py \
    bindings/swift/api.txt bindings/swift/Examples/Chat bindings/swift/Examples/Tour/Sources \
    bindings/kotlin/public-api.txt bindings/kotlin/example/src bindings/kotlin/src/consumer/kotlin/Consumer.kt
rm -rf files
mkdir files
tar -x -f "$archive" -C files
find files -type f | LC_ALL=C sort | while read -r file; do
    echo "$(git hash-object "$file") $file"
done >hashes.txt
