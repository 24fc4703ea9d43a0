"""What figures of each kind are called and what they show. Model-written, from general knowledge.

The phrases serve twice: as prompts for SigLIP's text tower, and as made-up captions.
"""

_SUBJECTS = {
    "array-list": """array; array data structure; array list; dynamic array; array with indices;
        array elements in contiguous cells; inserting an element into an array; subarray;
        deleting an element from an array; binary search in a sorted array; sequential search;
        bubble sort; insertion sort; selection sort; quicksort partition; merging sorted arrays;
        list of integers in a row of boxes; characters of a string; prefix sums; two pointers""",
    "linked-list": """linked list; singly linked list; doubly linked list; circular linked list;
        linked list nodes with data and next pointers; head and tail of a linked list; skip list;
        inserting a node into a linked list; removing a node from a linked list; free list;
        reversing a linked list; list with sentinel nodes; chain of nodes ending in null""",
    "binary-tree": """binary tree; binary search tree; AVL tree; red-black tree; binary heap;
        max heap; min heap; complete binary tree; tree rotation; left and right subtree; splay tree;
        inorder traversal; preorder and postorder traversal; expression tree; Huffman tree; treap;
        segment tree; balanced and unbalanced search trees; root with left child and right child;
        deleting a node from a BST; Merkle tree; balance factor""",
    "non-binary-tree": """general tree; n-ary tree; tree whose nodes have many children; B-tree;
        B+ tree; 2-3 tree; 2-3-4 tree; trie; prefix tree; suffix tree; directory tree; quadtree;
        file system hierarchy; parse tree of a sentence; game tree; organisation chart; taxonomy;
        binomial heap; union-find forest; recursion tree; DOM tree; ternary tree; process tree""",
    "queue": """queue; queue data structure; FIFO queue; enqueue and dequeue; circular queue;
        queue with front and rear; ring buffer; double-ended queue; deque; priority queue;
        run queue; first in, first out; message queue; producer and consumer with a bounded buffer;
        packets waiting in a queue""",
    "stack": """stack; stack data structure; LIFO stack; push and pop; top of the stack; call stack;
        pushing an element onto a stack; popping from a stack; stack frames; last in, first out;
        stack pointer; activation records; matching parentheses with a stack; operand stack""",
    "directed-graph": """directed graph; digraph; directed graph with arrows between vertices;
        directed acyclic graph; DAG; weighted directed graph; topological sort; flow network;
        strongly connected components; dependency graph; in-degree and out-degree; call graph;
        directed edges; computational graph; web links and PageRank; Bayesian network""",
    "undirected-graph": """undirected graph; graph with vertices and edges; complete graph;
        weighted undirected graph; bipartite graph; planar graph; minimum spanning tree; clique;
        graph colouring; connected components; simple graph; social network graph; cycle graph;
        Prim's and Kruskal's algorithms; Euler path; Petersen graph""",
    "deadlock": """deadlock; deadlock in an operating system; resource allocation graph;
        processes holding and requesting resources; circular wait; wait-for graph; gridlock;
        dining philosophers; two threads waiting for each other's locks; deadlock cycle""",
    "flow-chart": """flow chart; flowchart; flowchart of an algorithm; process flow chart;
        flowchart with decision diamonds, yes and no; flow of control in an if-else statement;
        flowchart of a while loop; flow of execution of a for loop; activity diagram; workflow;
        steps from start to end""",
    "logic-circuit": """logic circuit; logic gates; digital circuit schematic;
        AND, OR and NOT gates; NAND gate; NOR gate; XOR gate; half adder; full adder circuit;
        SR latch; D flip-flop;
        multiplexer circuit; decoder circuit; shift register; binary counter; combinational logic;
        circuit for a Boolean expression; gate symbol and truth table""",
    "network-topology": """network topology; computer network; star topology; ring topology;
        bus topology; mesh topology; hosts, switches and routers; local area network; subnets;
        clients and servers connected through the Internet; autonomous systems; wireless network;
        Ethernet LAN; data centre network; peer-to-peer network; routing between routers""",
    "hash-table": """hash table; hash map; hash table with separate chaining; hash collision;
        keys, hash function and buckets; open addressing; linear probing; quadratic probing;
        hash table with empty slots; rehashing; cuckoo hashing; dictionary of keys and values;
        hashing; Bloom filter""",
    "state-machine": """state machine; finite state machine; state transition diagram; DFA; NFA;
        deterministic finite automaton; nondeterministic automaton; Mealy and Moore machines;
        process states; TCP state diagram; statechart; Markov chain; pushdown automaton;
        life cycle states and transitions; start state and accepting states""",
    "uml-class": """UML class diagram; class diagram; classes with attributes and methods;
        class inheritance hierarchy; design pattern structure; interface and implementing classes;
        association, aggregation and composition; superclass and subclasses; domain model""",
    "sequence-diagram": """sequence diagram; UML sequence diagram; message sequence chart;
        timeline of messages between sender and receiver; three-way handshake; lifelines;
        request and response between client and server; protocol message exchange;
        time-sequence diagram; interaction between objects over time""",
    "er-diagram": """entity-relationship diagram; ER diagram; ERD; database schema;
        entities, attributes and relationships; tables with primary and foreign keys;
        crow's foot notation; one-to-many relationship; relational data model; weak entity""",
    "neural-network": """neural network; neural network architecture; multilayer perceptron;
        input, hidden and output layers; convolutional neural network; recurrent neural network;
        LSTM cell; transformer architecture; encoder and decoder with attention; autoencoder;
        artificial neuron with weights; residual block; deep learning model; U-Net""",
    "matrix": """matrix; matrix of numbers; two-dimensional array;
        grid of cells in rows and columns; adjacency matrix; matrix multiplication;
        dynamic programming table; sparse matrix; tensor;
        convolution of an input with a kernel; Karnaugh map; board of squares; transpose""",
    "block-diagram": """block diagram; system architecture; computer architecture; layered model;
        components and their connections; CPU, memory and I/O; protocol layers; compiler phases;
        processing pipeline; packet header format; memory layout; processor datapath; cache;
        software modules; operating system structure; address translation; memory hierarchy""",
    "none": """photograph; portrait of a person; photo of a device; logo; icon; book cover; cartoon;
        screenshot; screenshot of a program window; web page; terminal output; source code listing;
        line plot; bar chart; scatter plot; histogram; pie chart; plot of a function; map;
        running time against input size; page of text; table of results; formula; landscape;
        geometric drawing; illustration""",
}

SUBJECTS = {
    kind: [" ".join(phrase.split()) for phrase in phrases.split(";")]
    for kind, phrases in _SUBJECTS.items()
}
