#!/bin/sh
# Runs the pinned Gradle, which it first downloads and checks if this user does not have it yet.
set -eu

version=9.3.1
release=https://services.gradle.org/distributions/gradle-$version-bin.zip
release_sha256=b266d5ff6b90eada6dc3b20cb090e3731302e553a27c5d3e4df1f0d76beaff06
conda_package=https://conda.anaconda.org/conda-forge/noarch/gradle-$version-h707e725_0.conda
conda_sha256=b6a6e817bec22eef67e046b4b4f6cf023cabafd8b20a8872b6bcfe66967b3299
cache=${GRADLE_USER_HOME:-$HOME/.gradle}/ferrule
home=$cache/gradle-$version

# Unpacks the zip file at address $1 into the current folder, if its checksum is $2.
download() {
    echo "Downloading $1" >&2
    curl --fail --silent --show-error --location --connect-timeout 15 --output download.zip "$1" &&
        echo "$2  download.zip" | sha256sum --check --quiet >&2 &&
        "${JAVA_HOME:+$JAVA_HOME/bin/}jar" xf download.zip
}

if [ ! -d "$home" ]; then (
    mkdir -p "$cache"
    scratch=$(mktemp -d "$cache/download.XXXXXX")
    trap 'rm -rf "$scratch"' EXIT
    cd "$scratch"
    if download "$release" "$release_sha256"; then
        unpacked=gradle-$version
    elif download "$conda_package" "$conda_sha256" && tar --zstd -xf pkg-gradle-*.tar.zst; then
        unpacked=share/gradle-$version
    else
        echo "Cannot obtain Gradle $version. That takes a JDK and curl, and zstd for conda-forge's copy." >&2
        echo "Or unpack Gradle yourself as $home." >&2
        exit 1
    fi
    # A build started at the same moment may have got there first.
    mv -T "$unpacked" "$home" 2>/dev/null || [ -d "$home" ]
) fi

exec sh "$home/bin/gradle" --project-dir "$(dirname "$0")" "$@"
