#!/usr/bin/env bash
# Compares the public API with the last release's. CHANGELOG.md must name each break.
set -euo pipefail

release=3c04e09
if ! git cat-file -e "$release^{commit}" 2> /dev/null; then
    echo "This clone lacks the last release, commit $release. Run \`git fetch --unshallow\`." >&2
    exit 1
fi

work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
mkdir "$work/release"
git archive $release | tar -x -C "$work/release"
# Both trees share a build folder, where Cargo would mistake one for the other if their versions were equal.
sed -i 's/^version = "\(.*\)"/version = "\1+released"/' "$work"/release/{.,engines/*}/Cargo.toml

# describe FOLDER NAME: writes the API of the package in FOLDER to NAME.json, and its features to NAME.features.
describe() {
    local json=$CARGO_TARGET_DIR/doc/${package//-/_}.json
    rm -f "$json"
    # The features that need C++ add nothing to the API.
    local features=(--all-features)
    [[ $package != spritebake ]] || features=(--features cli)
    RUSTC_BOOTSTRAP=1 cargo rustdoc --quiet --manifest-path "$1/Cargo.toml" --lib "${features[@]}" \
        -Zunstable-options --output-format json -- --cap-lints allow
    mv "$json" "$work/$2.json"
    sed -n '/^\[features\]/,/^\[/s/^\([a-z0-9-]*\) = .*/\1/p' "$1/Cargo.toml" | sort > "$work/$2.features"
}

status=0
# The Bevy crate is left out, since its release would have Bevy compiled once more.
for folder in . engines/embedded-graphics engines/macroquad; do
    package=$(sed -n '0,/^name/s/^name = "\(.*\)"/\1/p' $folder/Cargo.toml)
    describe "$work/release/$folder" old
    describe $folder new
    python3 .ci/api_breaks.py CHANGELOG.md "$work"/{old,new}.json || status=1
done
exit $status
