package weft.compute.cuda;

import static weft.compute.cuda.CudaMemory.vectors;
import static weft.compute.cuda.DevicePieces.forRowsOf;

import weft.compute.ContextIndex;
import weft.compute.Matrix;
import weft.compute.Shapes;
import weft.compute.StridedMatrix;
import weft.compute.TrainingOps.Attention;
import weft.compute.cuda.Session.Grid;
import weft.core.Csr;

/** The host side of {@code attention.cu}. */
final class CudaAttention implements Attention {
  private final Session session;
  private final CudaMemory memory;
  private final int nodes;
  private final long offsets;
  private final long indices;
  private final long weights;
  private final long shares;
  private final long readers;
  private final long readerEntries;
  private final DevicePieces readerPieces;

  CudaAttention(Session session, CudaMemory memory, Csr contexts) {
    ContextIndex index = ContextIndex.of(contexts);
    this.session = session;
    this.memory = memory;
    nodes = contexts.rows();
    offsets = memory.upload(contexts.offsets());
    indices = memory.upload(contexts.indices());
    weights = memory.upload(contexts.values());
    shares = memory.reserve(2L * Float.BYTES * contexts.entries());
    readers = memory.upload(index.readers().indices());
    readerEntries = memory.upload(index.entries());
    readerPieces = new DevicePieces(session, memory, index.readers());
  }

  @Override
  public void forward(Matrix input, Matrix output) {
    Shapes.nodeRows(nodes, input, output);
    readerPieces.requireLive();
    StridedMatrix x = memory.allocations.live(input);
    long out = memory.allocations.live(output).address();
    session.launch(
        forRowsOf(x, "attention_forward"),
        Grid.ofWarps(nodes),
        offsets,
        indices,
        weights,
        x.address(),
        shares,
        out,
        nodes,
        vectors(x));
  }

  @Override
  public void backward(Matrix input, Matrix outputGradient, Matrix inputGradient) {
    Shapes.nodeRows(nodes, input, outputGradient, inputGradient);
    long x = memory.allocations.live(input).address();
    long above = memory.allocations.live(outputGradient).address();
    StridedMatrix gradient = memory.allocations.live(inputGradient);
    long slots = readerPieces.slots(gradient);
    session.launch(
        forRowsOf(gradient, "attention_as_reader"),
        Grid.ofWarps(nodes),
        offsets,
        indices,
        x,
        above,
        shares,
        gradient.address(),
        nodes,
        vectors(gradient));
    session.launch(
        "attention_as_context",
        DevicePieces.columnTiles(readerPieces.count, gradient),
        readerPieces.address,
        readerPieces.count,
        readers,
        readerEntries,
        shares,
        x,
        above,
        slots,
        gradient.address(),
        vectors(gradient));
    readerPieces.merge(1, gradient, false, gradient);
  }
}
