// Makes the calls of CppPeerTest from C++, and writes each result's bytes to standard output.
#include <cstdio>
#include <cuda_runtime.h>
#include <cufft.h>
#include <curand.h>
#include <initializer_list>

const int COUNT = 2048, BYTES = 16 * COUNT;
int failures;

template <class T> T* as(void* memory) { return static_cast<T*>(memory); }

void emit(int status, void* memory) {
    static char bytes[BYTES];
    failures += status != 0 || cudaMemcpy(bytes, memory, BYTES, cudaMemcpyDeviceToHost) || cudaMemset(memory, 0, BYTES);
    fwrite(bytes, 1, BYTES, stdout);
}

int main() {
    void *in, *out;
    failures += cudaMalloc(&in, BYTES) || cudaMalloc(&out, BYTES) || cudaMemset(out, 0, BYTES);
    curandGenerator_t generator;
    for (int type : {101, 121, 141, 142, 161, 201, 202}) {
        curandCreateGenerator(&generator, curandRngType_t(type));
        if (type < CURAND_RNG_QUASI_DEFAULT) curandSetPseudoRandomGeneratorSeed(generator, 7);
        emit(curandGenerate(generator, as<unsigned>(out), COUNT), out);
        emit(curandGenerateUniform(generator, as<float>(out), COUNT), out);
        emit(curandGenerateUniformDouble(generator, as<double>(out), COUNT), out);
        emit(curandGenerateNormal(generator, as<float>(out), COUNT, 1, 2), out);
        emit(curandGenerateNormalDouble(generator, as<double>(out), COUNT, 1, 2), out);
        emit(curandGenerateLogNormal(generator, as<float>(out), COUNT, 1, 2), out);
        emit(curandGenerateLogNormalDouble(generator, as<double>(out), COUNT, 1, 2), out);
        emit(curandGeneratePoisson(generator, as<unsigned>(out), COUNT, 9), out);
        curandDestroyGenerator(generator);
    }
    for (int n : {12, 1009, 1024}) {
        for (cufftType type : {CUFFT_C2C, CUFFT_R2C, CUFFT_C2R, CUFFT_Z2Z, CUFFT_D2Z, CUFFT_Z2D}) {
            curandCreateGenerator(&generator, CURAND_RNG_PSEUDO_PHILOX4_32_10);
            if (type < CUFFT_Z2Z) curandGenerateUniform(generator, as<float>(in), 2 * COUNT);
            else curandGenerateUniformDouble(generator, as<double>(in), 2 * COUNT);
            curandDestroyGenerator(generator);
            cufftHandle plan;
            cufftPlan1d(&plan, n, type, 2);
            emit(type == CUFFT_C2C   ? cufftExecC2C(plan, as<float2>(in), as<float2>(out), CUFFT_FORWARD)
                 : type == CUFFT_R2C ? cufftExecR2C(plan, as<float>(in), as<float2>(out))
                 : type == CUFFT_C2R ? cufftExecC2R(plan, as<float2>(in), as<float>(out))
                 : type == CUFFT_Z2Z ? cufftExecZ2Z(plan, as<double2>(in), as<double2>(out), CUFFT_INVERSE)
                 : type == CUFFT_D2Z ? cufftExecD2Z(plan, as<double>(in), as<double2>(out))
                                     : cufftExecZ2D(plan, as<double2>(in), as<double>(out)),
                 out);
            cufftDestroy(plan);
        }
    }
    return failures != 0;
}
