// A stand-in libcublas.so.12: one plain matrix product, queued on the stand-in driver's streams.
#include <algorithm>
#include <iterator>
#include <vector>

#include "context.h"
#include "cublas_api.h"
#include "memory.h"
#include "streams.h"

using namespace stand_in;

namespace {

constexpr int kVersion[] = {12, 6, 0};  // major, minor, patch

Handles<Handle> streams;  // of each cuBLAS handle

cublasStatus_t status_of(CUresult result) {
  switch (result) {
    case CUDA_SUCCESS:
      return CUBLAS_STATUS_SUCCESS;
    case CUDA_ERROR_INVALID_VALUE:
      return CUBLAS_STATUS_INVALID_VALUE;
    case CUDA_ERROR_NOT_INITIALIZED:
    case CUDA_ERROR_INVALID_CONTEXT:
    case CUDA_ERROR_INVALID_HANDLE:
      return CUBLAS_STATUS_NOT_INITIALIZED;
    default:
      return CUBLAS_STATUS_EXECUTION_FAILED;
  }
}

// A column-major operand; rows and columns are counted after any transposition.
struct Matrix {
  CUdeviceptr address;
  long rows, columns, leading;
  bool transposed;

  long offset(long row, long column) const {
    return transposed ? column + row * leading : row + column * leading;
  }

  float* checked_values() const {
    require(rows >= 0 && columns >= 0, CUDA_ERROR_INVALID_VALUE, "a dimension is negative");
    require(leading >= std::max(1L, transposed ? columns : rows), CUDA_ERROR_INVALID_VALUE,
            "a leading dimension is too small");
    const long count = rows * columns == 0 ? 0 : offset(rows - 1, columns - 1) + 1;
    return reinterpret_cast<float*>(device_bytes(address, count * sizeof(float)));
  }
};

void multiply(float alpha, const Matrix& a, const Matrix& b, float beta, const Matrix& c) {
  const float *a_values = a.checked_values(), *b_values = b.checked_values();
  float* c_values = c.checked_values();
  for (long j = 0; j < c.columns; j++) {
    std::vector<float> sums(c.rows);
    for (long k = 0; k < a.columns; k++) {
      const float factor = b_values[b.offset(k, j)];
      for (long i = 0; i < c.rows; i++) sums[i] += a_values[a.offset(i, k)] * factor;
    }
    for (long i = 0; i < c.rows; i++) {
      float& result = c_values[c.offset(i, j)];
      result = alpha * sums[i] + (beta == 0 ? 0 : beta * result);  // C may then be uninitialised
    }
  }
}

}  // namespace

cublasStatus_t cublasCreate_v2(Handle* handle) {
  return status_of(in_context([&] {
    forbid_during_capture();
    *handle = streams.add(0);
  }));
}

cublasStatus_t cublasDestroy_v2(Handle handle) {
  return status_of(in_context([&] {
    forbid_during_capture();
    streams.remove(handle);
  }));
}

cublasStatus_t cublasSetStream_v2(Handle handle, Handle stream) {
  return status_of(in_context([&] { streams.at(handle) = stream; }));
}

cublasStatus_t cublasSetWorkspace_v2(Handle handle, CUdeviceptr workspace, size_t bytes) {
  return status_of(in_context([&] {
    streams.at(handle);
    device_bytes(workspace, bytes);
  }));
}

cublasStatus_t cublasGetProperty(unsigned property, int* value) {
  if (property >= std::size(kVersion)) return CUBLAS_STATUS_INVALID_VALUE;
  *value = kVersion[property];
  return CUBLAS_STATUS_SUCCESS;
}

cublasStatus_t cublasGetVersion_v2(Handle, int* version) {
  *version = kVersion[0] * 10000 + kVersion[1] * 100 + kVersion[2];
  return CUBLAS_STATUS_SUCCESS;
}

cublasStatus_t cublasSgemm_v2(Handle handle, cublasOperation_t a_operation,
                              cublasOperation_t b_operation, int m, int n, int k,
                              const float* alpha, CUdeviceptr a, int lda, CUdeviceptr b, int ldb,
                              const float* beta, CUdeviceptr c, int ldc) {
  return status_of(in_context([&] {
    const Matrix left = {a, m, k, lda, a_operation != CUBLAS_OP_N};
    const Matrix right = {b, k, n, ldb, b_operation != CUBLAS_OP_N};
    const Matrix product = {c, m, n, ldc, false};
    for (const Matrix& matrix : {left, right, product}) matrix.checked_values();
    enqueue(streams.at(handle),
            [=, alpha = *alpha, beta = *beta] { multiply(alpha, left, right, beta, product); });
  }));
}
