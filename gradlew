#!/bin/sh
# Runs the pinned Gradle, which it first obtains if this user does not have it yet.
set -eu

version=9.3.1
release=https://services.gradle.org/distributions/gradle-$version-bin.zip
release_sha256=b266d5ff6b90eada6dc3b20cb090e3731302e553a27c5d3e4df1f0d76beaff06
conda_build=h707e725_0
cache=${GRADLE_USER_HOME:-$HOME/.gradle}/ferrule
home=$cache/gradle-$version

# Each of these two leaves gradle-$version in the current folder.
from_its_makers() {
    echo "Downloading $release" >&2
    curl --fail --silent --show-error --location --connect-timeout 15 --output gradle.zip "$release" &&
        echo "$release_sha256  gradle.zip" | sha256sum --check --quiet >&2 &&
        "${JAVA_HOME:+$JAVA_HOME/bin/}jar" xf gradle.zip
}

from_conda_forge() {
    echo "Installing conda-forge's gradle $version with micromamba" >&2
    set -- --yes --quiet --root-prefix "$PWD/root" --prefix "$PWD/package"
    micromamba create "$@" --no-deps --always-copy --override-channels --channel conda-forge \
        "gradle=$version=$conda_build" >&2 &&
        mv "package/share/gradle-$version" . &&
        micromamba env remove "$@" >&2
}

if [ ! -d "$home" ]; then (
    mkdir -p "$cache"
    cache=$(cd "$cache" && pwd)
    scratch=$(mktemp -d "$cache/download.XXXXXX")
    trap 'rm -rf "$scratch"' EXIT
    cd "$scratch"
    if ! from_its_makers && ! from_conda_forge; then
        echo "Cannot obtain Gradle $version. That takes curl and a JDK, or else micromamba." >&2
        echo "Or unpack Gradle yourself as $home." >&2
        exit 1
    fi
    # A build started at the same moment may have got there first.
    mv -T "gradle-$version" "$cache/gradle-$version" 2>/dev/null || [ -d "$cache/gradle-$version" ]
) fi

exec sh "$home/bin/gradle" --project-dir "$(dirname "$0")" "$@"
