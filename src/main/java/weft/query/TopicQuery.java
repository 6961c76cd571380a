package weft.query;

import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.stream.IntStream;
import weft.compute.Backend;
import weft.compute.Matrix;
import weft.compute.Nearest;
import weft.compute.Scope;
import weft.core.Table;
import weft.method.Job;
import weft.method.Topics;
import weft.query.Explanation.Term;
import weft.query.Explanation.Topic;

/** A model's topics: those that it keeps, or some that are fitted to its vectors now. */
final class TopicQuery {
  private TopicQuery() {}

  static Explanation.TopicList of(WordQuery query, Subject subject, int count, int words, Job job) {
    Backend ops = job.backend();
    Table topics = subject.model().parts().get(Topics.PART);
    Nearest nearest;
    try (Scope _ = ops.scope()) {
      Matrix documents = ops.upload(query.documents());
      ops.normalizeRows(documents, 1);
      if (topics == null || count > 0) {
        topics = Topics.fit(ops, documents, count > 0 ? count : Topics.USUAL, job.seed());
      }
      nearest = ops.topK(documents, ops.upload(topics), 1);
    }
    int[] members = new int[topics.rows()];
    for (int document = 0; document < nearest.rows().length; document++) {
      members[nearest.rows()[document]] += nearest.scores()[document] > 0 ? 1 : 0;
    }
    float total = Arrays.stream(members).sum();
    List<List<Term>> terms = query.terms(topics, words);
    return new Explanation.TopicList(
        IntStream.range(0, members.length)
            .filter(topic -> members[topic] > 0)
            .mapToObj(topic -> new Topic(members[topic] / total, terms.get(topic)))
            .sorted(Comparator.comparingDouble(Topic::share).reversed())
            .toList());
  }
}
