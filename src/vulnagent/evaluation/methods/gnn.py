"""A gated graph network in the style of Devign, on our own graphs."""

from __future__ import annotations

from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

import torch
from torch import Tensor, nn

from vulnagent.core.errors import UsageError
from vulnagent.evaluation.methods.graphs import EDGE_KINDS, Graph, graph_of
from vulnagent.evaluation.methods.neural import Network, device
from vulnagent.evaluation.methods.setup import Detector, Setup
from vulnagent.languages import workers

_WIDTH, _ROUNDS, _EPOCHS, _RATE = 48, 4, 5, 2e-3
_MOST_WORDS = 5000


class _Encoded(NamedTuple):
    words: Tensor
    edges: Tensor


class _GatedGraph(nn.Module):  # type: ignore[misc]
    def __init__(self, words: int) -> None:
        super().__init__()
        self.embedding = nn.Embedding(words, _WIDTH)
        nn.init.normal_(self.embedding.weight, std=0.1)
        self.messages = nn.Linear(_WIDTH, 2 * len(EDGE_KINDS) * _WIDTH)
        self.update = nn.GRUCell(_WIDTH, _WIDTH)
        self.with_input, self.without_input = nn.Conv1d(2 * _WIDTH, _WIDTH, 3, padding=1), nn.Linear(_WIDTH, _WIDTH)
        self.result = nn.Linear(_WIDTH, 1)

    def forward(self, batch: Sequence[_Encoded]) -> Tensor:
        sizes = [len(graph.words) for graph in batch]
        starts = torch.tensor([0, *sizes]).cumsum(0).tolist()
        moved = [graph.edges + torch.tensor([0, start, start]) for graph, start in zip(batch, starts, strict=False)]
        kinds, sources, targets = torch.cat(moved).to(device()).T
        # An edge carries a message each way, with weights of its own for each kind and direction.
        slots = torch.cat([sources * 2 * len(EDGE_KINDS) + kinds, (targets * 2 + 1) * len(EDGE_KINDS) + kinds])
        receivers = torch.cat([targets, sources])
        state = first = self.embedding(torch.cat([graph.words for graph in batch]).to(device())).sum(1)
        for _ in range(_ROUNDS):
            sent = self.messages(state).view(-1, _WIDTH).index_select(0, slots)
            state = self.update(torch.zeros_like(state).index_add(0, receivers, sent), state)
        # Devign's read-out: a convolution over state and input, pooled, times the pooled state alone.
        parts = zip(torch.cat([state, first], 1).split(sizes), self.without_input(state).split(sizes), strict=True)
        pooled = [self.with_input(both.T).relu().amax(1) * alone.amax(0) for both, alone in parts]
        logits: Tensor = self.result(torch.stack(pooled))[:, 0]
        return logits


def fit(setup: Setup) -> Detector:
    if setup.kind != "function":
        raise UsageError("--method gnn applies to functions, not to diffs")
    torch.manual_seed(setup.seed)
    graphs, total = list[Graph](), len(setup.rows.labels)
    for graph in workers.in_order(graph_of, [sample.text for sample in setup.fitting], setup.settings.jobs):
        graphs.append(graph)
        setup.runner.progress("Building graphs", len(graphs), total)
    counts = Counter(word for graph in graphs for word in sorted({word for node in graph.nodes for word in node}))
    known = {word: number for number, (word, count) in enumerate(counts.most_common(_MOST_WORDS), 1) if count > 1}

    def encode(graph: Graph) -> _Encoded:
        words = torch.tensor([[known.get(word, 0) for word in node] for node in graph.nodes])
        return _Encoded(words, torch.tensor(graph.edges, dtype=torch.long).view(-1, 3))

    module = _GatedGraph(len(known) + 1)
    network: Network[_Encoded] = Network(module, module, _RATE, _EPOCHS)
    return network.train(setup, list(map(encode, graphs)), lambda text: encode(graph_of(text)))
