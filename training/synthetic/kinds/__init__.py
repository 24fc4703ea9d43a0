"""The ways to draw each kind. One that is listed twice is drawn twice as often."""

from collections.abc import Callable

from training.synthetic.kinds import (
    arrays,
    blocks,
    circuits,
    containers,
    deadlocks,
    flows,
    graphs,
    lists,
    networks,
    neural,
    others,
    plots,
    schemas,
    trees,
    variants,
)
from training.synthetic.sketch import Sketch

Convention = Callable[[Sketch], None]

CONVENTIONS: dict[str, list[Convention]] = {
    "array-list": [arrays.indexed_array] * 6 + [arrays.array_steps] * 3 + [arrays.split_array],
    "linked-list": [lists.linked_list] * 15 + [lists.ring_list],
    "binary-tree": [trees.binary_tree] * 12 + [trees.pointer_tree],
    "non-binary-tree": [trees.bushy_tree] * 3 + [trees.hierarchy] * 2 + [trees.b_tree],
    "queue": [containers.straight_queue] * 7
    + [containers.ring_buffer, containers.waiting_lines] * 2
    + [containers.upright_queue, containers.linked_queue],
    "stack": [containers.upright_stack] * 4 + [containers.stack_steps, containers.call_stack],
    "directed-graph": [graphs.directed_graph] * 14 + [graphs.ordered_graph],
    "undirected-graph": [graphs.undirected_graph] * 7 + [graphs.regular_graph],
    "deadlock": [deadlocks.circular_wait, deadlocks.crossed_waits] * 2
    + [deadlocks.allocation_graph, deadlocks.dining_philosophers],
    "flow-chart": [flows.flow_chart],
    "logic-circuit": [circuits.gate_network] * 6
    + [circuits.single_gate, circuits.latch] * 2
    + [circuits.register, circuits.multiplexer],
    "network-topology": [networks.classic_topology, networks.internetwork] * 2
    + [networks.bus_topology, networks.tiered_network],
    "hash-table": [lists.chained_table, lists.hashed_keys] * 3 + [lists.probed_table] * 2,
    "state-machine": [graphs.automaton, graphs.state_chart],
    "uml-class": [schemas.class_diagram],
    "sequence-diagram": [flows.sequence_diagram],
    "er-diagram": [schemas.chen_diagram] * 3 + [schemas.crows_foot_diagram] * 2,
    "neural-network": [neural.layered_network] * 3
    + [neural.neuron, neural.layer_stack, neural.feature_maps, neural.recurrent_network],
    "matrix": [arrays.labelled_matrix] * 4 + [arrays.matrix_equation],
    "block-diagram": [blocks.components, blocks.layers] * 2
    + [blocks.pipeline, blocks.shared_bus, blocks.packet_format],
    "none": [plots.line_plot, others.window] * 4
    + [others.code, others.text_table, others.logo] * 2
    + [
        plots.scatter_plot,
        plots.bar_chart,
        plots.pie_chart,
        plots.waveforms,
        plots.overlapping_sets,
        others.passage,
        others.scenery,
        others.pattern,
    ],
}

VARIANTS: dict[str, list[Convention]] = {
    "array-list": [variants.sorting_bars],
    "linked-list": [variants.printed_list],
    "binary-tree": [variants.small_binary_tree],
    "non-binary-tree": [variants.small_bushy_tree],
    "queue": [variants.pointed_queue],
    "deadlock": [variants.wait_for_graph],
    "flow-chart": [variants.process_steps],
    "network-topology": [variants.abstract_topology],
    "neural-network": [variants.branched_network, variants.gated_cell, variants.encoder_decoder],
    "block-diagram": [variants.chip],
}
"""The look-alikes of other kinds. Each takes `VARIANT_SHARE` of its kind's figures."""
VARIANT_SHARE = 0.13
