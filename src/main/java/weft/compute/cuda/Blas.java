package weft.compute.cuda;

import static jcuda.jcublas.cublasOperation.CUBLAS_OP_N;
import static jcuda.jcublas.cublasOperation.CUBLAS_OP_T;
import static jcuda.jcublas.cublasStatus.CUBLAS_STATUS_SUCCESS;

import java.util.Optional;
import jcuda.Pointer;
import jcuda.jcublas.JCublas2;
import jcuda.jcublas.cublasHandle;
import jcuda.jcublas.cublasStatus;
import jcuda.runtime.cudaStream_t;
import weft.compute.StridedMatrix;
import weft.core.WeftException;

/** cuBLAS's float32 product, where the library is installed. */
public final class Blas {
  /** With a work space of its own, cuBLAS allocates nothing inside a captured step. */
  private static final long WORKSPACE_BYTES = 32 << 20;

  private final Session session;
  private final cublasHandle handle;

  private Blas(Session session, cublasHandle handle) {
    this.session = session;
    this.handle = handle;
  }

  public static boolean isInstalled() {
    return Driver.isInstalled("libcublas.so.12");
  }

  /** Empty if cuBLAS is absent or does not start: Weft's own kernels then do its work. */
  static Optional<Blas> open(Session session, CudaMemory memory) {
    if (!isInstalled()) {
      return Optional.empty();
    }
    try {
      Driver.loadBinding(JCublas2.class);
      long workspace = memory.permanent(WORKSPACE_BYTES);
      cublasHandle handle = new cublasHandle();
      check(JCublas2.cublasCreate(handle));
      check(JCublas2.cublasSetStream(handle, new cudaStream_t(session.stream)));
      check(JCublas2.cublasSetWorkspace(handle, Address.of(workspace), WORKSPACE_BYTES));
      return Optional.of(new Blas(session, handle));
    } catch (WeftException _) {
      return Optional.empty();
    }
  }

  /**
   * out = op(a) op(b) + beta out. cuBLAS is column-major, so it is asked for outᵀ = op(b)ᵀ op(a)ᵀ.
   */
  void multiply(
      StridedMatrix a,
      boolean transposeA,
      StridedMatrix b,
      boolean transposeB,
      float beta,
      StridedMatrix out) {
    session.makeCurrent();
    check(
        JCublas2.cublasSgemm(
            handle,
            transposeB ? CUBLAS_OP_T : CUBLAS_OP_N,
            transposeA ? CUBLAS_OP_T : CUBLAS_OP_N,
            out.columns(),
            out.rows(),
            transposeA ? a.rows() : a.columns(),
            Pointer.to(new float[] {1}),
            Address.of(b.address()),
            b.stride(),
            Address.of(a.address()),
            a.stride(),
            Pointer.to(new float[] {beta}),
            Address.of(out.address()),
            out.stride()));
  }

  void close() {
    session.drain();
    JCublas2.cublasDestroy(handle);
  }

  private static void check(int status) {
    if (status != CUBLAS_STATUS_SUCCESS) {
      throw new WeftException("cuBLAS failed (" + cublasStatus.stringFor(status) + ")");
    }
  }
}
