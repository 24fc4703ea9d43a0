"""Words that speak for a kind. Model-written, from general knowledge.

Where two overlap in a text the longer counts, so `protocol stack` says nothing for `stack`.
Plurals need no entry. A phrase that fits several kinds stands under each.
"""

_ANY_TREE = "tree, subtree, root, leaf, leaves, child, children, ancestor, recursion tree"
_ANY_GRAPH = """graph, subgraph, vertex, vertices, shortest path, Dijkstra, breadth first,
    depth first, BFS, DFS, weighted graph, adjacent"""

_CUES = {
    "array-list": """array, subarray, ArrayList, array list, list, sublist, dynamic array, index,
        indices, sort, sorting, sorted, quicksort, mergesort, pivot, binary search, linear search,
        sequential search, string, substring, prefix sum""",
    "linked-list": """linked list, linked, list, skip list, free list, sentinel, next pointer,
        next node, head node, adjacency list, doubly, singly, prev, LinkedList""",
    "binary-tree": f"""{_ANY_TREE}, binary tree, search tree, binary search tree, BST, AVL, heap,
        AVL tree, red black, red black tree, heapify, heap sort, heapsort, rotation, rotate, splay,
        treap, Huffman, inorder, preorder, postorder, balance factor, expression tree, left child,
        right child, segment tree, Merkle, parse tree, syntax tree, decision tree""",
    "non-binary-tree": f"""{_ANY_TREE}, B tree, 2 3 tree, 2 4 tree, 2 3 4 tree, trie, prefix tree,
        suffix tree, radix tree, general tree, ary tree, ternary, multiway, forest, hierarchy,
        directory, taxonomy, quadtree, octree, game tree, parse tree, syntax tree, decision tree,
        binomial, union find, disjoint set, DOM, Fibonacci heap""",
    "queue": """queue, queuing, queueing, enqueue, dequeue, deque, FIFO, first in first out, rear,
        ring buffer, circular buffer, bounded buffer""",
    "stack": "stack, push, pop, pushing, popping, LIFO, last in first out, activation record",
    "directed-graph": f"""{_ANY_GRAPH}, directed, directed graph, digraph, DAG, acyclic,
        flow network, topological, topological sort, strongly connected, maximum flow, max flow,
        dependency graph, computational graph, call graph, PageRank, Bayesian network""",
    "undirected-graph": f"""{_ANY_GRAPH}, undirected, undirected graph, spanning tree, MST, Prim,
        Kruskal, bipartite, planar, clique, complete graph, connected graph""",
    "deadlock": """deadlock, deadlocked, resource allocation, resource allocation graph, gridlock,
        wait for graph, circular wait, philosopher""",
    "flow-chart": """flow chart, flowchart, flow diagram, flow of control, control flow, workflow,
        flow of execution, activity diagram, while loop, for loop, if statement, if else""",
    "logic-circuit": """circuit, gate, logic, NAND, XOR, XNOR, inverter, adder, latch, flip flop,
        multiplexer, demultiplexer, shift register, combinational, Boolean, schematic""",
    "network-topology": """topology, topologies, network, router, routing, host, switch, LAN, VLAN,
        WAN, subnet, Ethernet, Internet, internetwork, autonomous system, gateway, firewall""",
    "hash-table": """hash, hashing, hashed, hash table, hashtable, hashmap, bucket, collision,
        chaining, probing, open addressing, rehashing, Bloom filter""",
    "state-machine": """state machine, state diagram, state transition, transition diagram, state,
        transition, automaton, automata, FSM, DFA, NFA, Mealy, statechart, Markov chain,
        life cycle, lifecycle, Turing machine""",
    "uml-class": """UML, class diagram, class, subclass, superclass, inheritance, class hierarchy,
        inheritance hierarchy, design pattern""",
    "sequence-diagram": """sequence diagram, UML sequence diagram, sequence chart, timeline,
        handshake, lifeline, message exchange, interaction diagram, ACK, SYN""",
    "er-diagram": """entity, entities, entity relationship, ER, ERD, E R, schema, foreign key,
        primary key, cardinality, one to many, many to many""",
    "neural-network": """neural, neural network, neural net, neuron, perceptron, MLP, hidden layer,
        input layer, output layer, convolutional, convolutional network, CNN, RNN, LSTM, GRU,
        recurrent, transformer, attention, autoencoder, softmax, ReLU, ResNet, BERT,
        backpropagation, deep network, network architecture, fully connected""",
    "matrix": """matrix, matrices, adjacency matrix, grid, tensor, two dimensional array, 2D array,
        dynamic programming, dp, Karnaugh, chessboard, row, column""",
    "block-diagram": """block diagram, architecture, component, module, subsystem, pipeline, format,
        layout, header, protocol stack, network stack, software stack, technology stack, datapath,
        CPU, processor, memory hierarchy, cache, overview""",
    "none": """photo, photograph, portrait, logo, icon, screenshot, screen shot, screen, plot,
        chart, histogram, curve, cartoon, comic, dialog, menu, webpage, web page, website,
        versus, vs, courtesy, credit""",
}

CUES = {kind: [" ".join(cue.split()) for cue in cues.split(",")] for kind, cues in _CUES.items()}
