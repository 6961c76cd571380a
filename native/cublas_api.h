// The part of cuBLAS 12's binary interface that the stand-in implements.
#pragma once

#include "driver_api.h"

enum cublasStatus_t {
  CUBLAS_STATUS_SUCCESS = 0,
  CUBLAS_STATUS_NOT_INITIALIZED = 1,
  CUBLAS_STATUS_INVALID_VALUE = 7,
  CUBLAS_STATUS_EXECUTION_FAILED = 13,
  CUBLAS_STATUS_NOT_SUPPORTED = 15,
};

enum cublasOperation_t { CUBLAS_OP_N, CUBLAS_OP_T, CUBLAS_OP_C };

#pragma GCC visibility push(default)
extern "C" {
cublasStatus_t cublasCreate_v2(Handle* handle);
cublasStatus_t cublasDestroy_v2(Handle handle);
cublasStatus_t cublasSetStream_v2(Handle handle, Handle stream);
cublasStatus_t cublasSetWorkspace_v2(Handle handle, CUdeviceptr workspace, size_t bytes);
cublasStatus_t cublasGetProperty(unsigned property, int* value);
cublasStatus_t cublasGetVersion_v2(Handle handle, int* version);
cublasStatus_t cublasSgemm_v2(Handle handle, cublasOperation_t a_operation,
                              cublasOperation_t b_operation, int m, int n, int k,
                              const float* alpha, CUdeviceptr a, int lda, CUdeviceptr b, int ldb,
                              const float* beta, CUdeviceptr c, int ldc);
}
#pragma GCC visibility pop
