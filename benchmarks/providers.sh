# For scripts that run one compiled program on Ferrule and on JCuda. FERRULE_KIT names a kit that is already unpacked.

here=$(dirname "$(realpath "$0")")
dist=$(dirname "$here")/dist
toolkit=${CUDA_HOME:-/usr/local/cuda}
scratch=$(mktemp -d)
trap 'rm -r "$scratch"' EXIT
kit=${FERRULE_KIT:-$scratch/kit}
[[ -d $kit ]] || tar -C "$scratch" -I 'xz -T0' -xf "$here/../kit.tar.xz"
libraries=${FERRULE_CUDA_PATH:-$toolkit/lib64}
export LD_LIBRARY_PATH=$libraries${LD_LIBRARY_PATH:+:$LD_LIBRARY_PATH}
# cuDNN is no part of the toolkit, and Ferrule would prefer pip's to the one that JCuda loads.
cudnn=$(ldd "$kit"/jcuda/relinked/libJCudnn*.so | awk '$1 ~ /^libcudnn\.so/ && $3 ~ /^\// { print $3 }')
export FERRULE_CUDA_PATH=$libraries${cudnn:+:${cudnn%/*}}

# run_on ferrule|jcuda [JVM_OPTION ...] CLASS [ARGUMENT ...]
# The heap is touched beforehand, as that of a program that has run for a while has been.
run_on() {
    local jars=$kit/jcuda/jcuda.jar
    [[ $1 == jcuda ]] || jars=$dist/ferrule-jcuda.jar:$dist/ferrule.jar
    "$kit/jre/bin/java" -Xms4g -Xmx4g -XX:+AlwaysPreTouch "-Djava.library.path=$kit/jcuda/relinked" \
        -cp "$dist/ferrule-benchmarks.jar:$jars" "${@:2}"
}
