# The built-in fields. The wording is model-written.
#   group: the family of fields that it belongs to
#   description: what the field does, in plain words
#   terms: what its papers say
#   uses: problems that it solves, as someone outside the field would put them
#   tasks: model-card task tags that name it, besides its own name

3d-generation:
  label: 3D generation
  group: vision
  description: Creating new 3D shapes, assets and scenes from text, a picture or noise.
  terms: [3D generation, text-to-3D, 3D shape generation, 3D asset generation, 3D content creation, mesh generation model, 3D generative models, score distillation, texture generation, 3D scene generation]
  uses: [make a 3D asset from a written prompt, create props for a game without modelling them, generate a textured mesh from a description]
  tasks: [text-to-3d]
3d-reconstruction:
  label: 3D reconstruction
  group: vision
  description: Recovering the three-dimensional shape of objects, rooms and buildings from photos or video, as a mesh or a surface.
  terms: [3D reconstruction, 3D modelling, surface reconstruction, shape reconstruction, single-view reconstruction, structure from motion, photogrammetry, signed distance function, implicit surface, textured mesh, voxel occupancy, 3D shape from images, scene reconstruction]
  uses: [turn photos of an object into a 3D model, scan a room or a building with a phone, make a printable copy of a statue, build a digital twin of a site, get a mesh of a real thing from a few snapshots, capture a museum artefact for a game engine]
  tasks: [image-to-3d]
action-recognition:
  label: Action recognition
  group: vision
  description: Telling what people are doing in a video, and when each action starts and ends.
  terms: [action recognition, activity recognition, video classification, temporal action localization, action detection, action segmentation, action anticipation, skeleton-based action recognition, group activity, untrimmed videos, Kinetics, UCF101]
  uses: [tell which activity a clip shows, notice when someone falls or fights, find the moments of a sports match where a goal is scored, recognise which exercise someone is doing, label the strokes or moves in sports footage, split a long recording into the steps of a task]
  tasks: [video-classification]
autonomous-driving:
  label: Autonomous driving
  group: vision
  description: Perception, prediction and planning for vehicles that drive themselves or assist a driver.
  terms: [autonomous driving, self-driving cars, autonomous vehicles, lane detection, trajectory prediction, motion forecasting, end-to-end driving, ego vehicle planning, HD map construction, bird's-eye view, occupancy prediction, traffic scenes, CARLA]
  uses: [keep a car in its lane, predict where other cars and pedestrians will go, understand the road from a dashcam, steer a vehicle through traffic, decide when a vehicle should brake or turn, find road markings for driver assistance]
depth-estimation:
  label: Depth estimation
  group: vision
  description: Estimating how far each pixel is from the camera, from one image or from stereo pairs.
  terms: [depth estimation, monocular depth, depth prediction, depth completion, depth map, stereo matching, disparity estimation, multi-view stereo, cost volume, metric depth, relative depth]
  uses: [tell how far away things are from a single photo, measure distance with two cameras, separate near from far to fake a portrait blur, give a robot a sense of distance with one webcam, work out how close an obstacle is]
face-analysis:
  label: Face analysis
  group: vision
  description: Finding, recognising, verifying and animating human faces, and reading their expressions.
  terms: [face recognition, face verification, face detection, facial landmarks, face alignment, facial expression recognition, face anti-spoofing, deepfake and face forgery detection, face swapping, talking head, 3D face, age estimation, facial action units]
  uses: [unlock a door or a phone with a face, check that a selfie matches an ID photo, tell someone's mood or age from their face, tell whether a video of a person is a deepfake, take attendance by recognising faces, tell whether customers are smiling]
human-motion:
  label: Human motion
  group: vision
  description: Generating, predicting and capturing how a human body moves over time.
  terms: [human motion generation, motion synthesis, human motion prediction, text-to-motion, motion capture, dance generation, co-speech gesture generation, character animation, motion sequences, motion in-betweening, motion retargeting]
  uses: [animate a game character from a sentence, make an avatar dance to music, predict how a person will move next, create walking and running animations, give a virtual presenter gestures that match its speech]
human-object-interaction:
  label: Human-object interaction
  group: vision
  description: Recognising how people and their hands use, hold and touch the things around them.
  terms: [human-object interaction, HOI detection, hand-object interaction, human-object pairs, interaction triplets, affordance, hand-object contact, grasping hands, HICO-DET, V-COCO]
  uses: [tell who is holding or using which thing, see when a shopper picks up a product, know which tool a worker is handling, tell whether someone is holding a phone or a cup, tell which person is riding or carrying what]
human-pose:
  label: Human pose
  group: vision
  description: Locating the joints of people's bodies and hands in images or video, in 2D, in 3D or as a body mesh.
  terms: [human pose estimation, body joints, body keypoints, human keypoint detection, 3D human pose, multi-person pose, hand pose estimation, human mesh recovery, body shape, SMPL, joint heatmaps, limbs and skeleton, whole-body pose]
  uses: [check someone's posture or exercise form, find where arms and legs are in a picture, follow the fingers of a hand, draw a stick figure over an athlete, measure the angle of a knee or an elbow, coach yoga or physiotherapy from a webcam]
  tasks: [keypoint-detection, pose-estimation]
image-classification:
  label: Image classification
  group: vision
  description: Assigning a whole image to a category, also with few, noisy or unbalanced examples.
  terms: [image classification, image recognition, visual recognition, fine-grained classification, few-shot classification, long-tailed recognition, multi-label classification, category discovery, ImageNet top-1 accuracy, image classifier, classification backbone]
  uses: [sort photos into categories, identify the species of a plant or the breed of an animal, say what kind of thing a picture shows, tell whether a picture is of one kind or another, give each photo a label from a fixed list]
  tasks: [zero-shot-image-classification]
image-compression:
  label: Image compression
  group: vision
  description: Storing and sending images and video in fewer bits with little visible loss.
  terms: [image compression, video compression, learned image coding, neural video codec, rate-distortion, entropy model, bitrate, lossless and lossy compression, bits per pixel, JPEG, HEVC, VVC]
  uses: [make photo and video files smaller, stream video over a slow connection, save storage and bandwidth without losing quality, shrink a photo archive, lower the data usage of video calls]
image-generation:
  label: Image generation
  group: vision
  description: Creating new images from text, sketches or noise, and editing or restyling existing ones.
  terms: [image generation, image synthesis, text-to-image, generative adversarial networks, GAN, diffusion models, denoising diffusion, image editing, style transfer, image-to-image translation, personalized generation, StyleGAN, Stable Diffusion, unconditional generation]
  uses: [make a picture from a written description, turn a photo into a painting or a cartoon, create artwork or product shots, change a photo by giving an instruction, draw illustrations from prompts, redraw a picture in another style]
  tasks: [text-to-image, unconditional-image-generation, text2image, image2image, image-to-image, image-text-to-image]
image-restoration:
  label: Image restoration
  group: vision
  description: Repairing images and video spoilt by noise, blur, haze, rain, darkness or missing parts.
  terms: [image restoration, denoising, deblurring, dehazing, deraining, low-light enhancement, inpainting, shadow removal, reflection removal, degraded images, artifact removal, image enhancement, video restoration]
  uses: [clean up a grainy or shaky photo, brighten pictures taken at night, remove fog or rain from footage, repair an old scratched photograph, erase something and fill the hole, sharpen a blurry or out-of-focus picture, get rid of speckles and glare]
image-retrieval:
  label: Image retrieval
  group: vision
  description: Searching a collection for the images or videos that match a picture, a sketch or a sentence.
  terms: [image retrieval, video retrieval, cross-modal retrieval, text-video retrieval, sketch-based retrieval, composed image retrieval, visual search, deep hashing, instance retrieval, query and database images, re-ranking]
  uses: [find pictures that look like this one, search a catalogue by photo, find near duplicates in a photo archive, show products that resemble a snapshot, look up a logo or a landmark in a database]
  tasks: [visual-document-retrieval]
medical-imaging:
  label: Medical imaging
  group: vision
  description: Analysing scans, X-rays and microscope slides to support diagnosis and treatment.
  terms: [medical image analysis, medical image segmentation, MRI, CT scans, chest X-ray, histopathology, whole slide images, tumor and lesion, clinical diagnosis, ultrasound, radiology reports, surgical video, retinal fundus, cell microscopy]
  uses: [find a tumour in a scan, screen X-rays for disease, outline organs for a doctor, check a mole or a tissue sample for cancer, help a radiologist to read hospital scans, count or classify cells under a microscope]
novel-view-synthesis:
  label: Novel view synthesis
  group: vision
  description: Rendering a captured scene from viewpoints where no camera stood.
  terms: [novel view synthesis, neural radiance fields, NeRF, Gaussian splatting, neural rendering, volume rendering, free-viewpoint video, sparse input views, image-based rendering, multiplane images]
  uses: [fly through a place captured in a few photos, see a scene from a new angle, make a photorealistic virtual tour, let visitors look around a home from any position, move a virtual camera between real ones]
object-detection:
  label: Object detection
  group: vision
  description: Finding the objects in an image or a 3D scan, and giving each a box and a class.
  terms: [object detection, object detector, bounding boxes, 3D object detection, region proposals, anchor-free detector, pedestrian detection, open-vocabulary detection, salient object detection, object localization, YOLO, DETR, Faster R-CNN]
  uses: [draw a box round every car or person in a picture, find and count items on a shelf, check whether workers wear helmets, spot animals in camera images, locate the things of a given kind in a photo, tell how many there are and where]
  tasks: [zero-shot-object-detection]
object-pose:
  label: Object pose
  group: vision
  description: Estimating the position and orientation of a rigid object in three dimensions.
  terms: [object pose estimation, 6D pose, 6DoF pose, category-level pose, rotation and translation, CAD model, pose refinement, 2D-3D correspondences, LINEMOD, YCB-Video]
  uses: [tell a robot arm how a part lies so that it can pick it up, anchor an augmented-reality overlay on a real object, work out which way an item is turned, pick parts out of a bin, get the exact position and tilt of a known object]
object-tracking:
  label: Object tracking
  group: vision
  description: Following one or many objects from frame to frame of a video.
  terms: [object tracking, visual tracking, multi-object tracking, single object tracker, Siamese tracker, tracking-by-detection, data association, tracklets, identity switches, point tracking, MOT17, LaSOT]
  uses: [follow a ball or a player through a match, keep the same ID on each person or vehicle as it moves, make a drone camera follow a target, trace the path of each animal or person over time, count those who cross a line without counting anyone twice]
ocr:
  label: Text recognition
  group: vision
  description: Finding and reading printed or handwritten text in photos and scanned documents.
  terms: [optical character recognition, OCR, scene text recognition, scene text detection, text spotting, handwritten text recognition, document understanding, document layout analysis, table structure recognition, characters and glyphs, license plate recognition]
  uses: [read receipts or invoices or forms, turn scanned pages into editable text, transcribe handwriting, read number plates or street signs, digitise old letters and books, extract a serial number or the words from a photo of a label]
  tasks: [optical-character-recognition, document-question-answering]
optical-flow:
  label: Optical flow
  group: vision
  description: Measuring how every pixel or 3D point moves between two frames.
  terms: [optical flow, scene flow, flow estimation, dense motion field, pixel displacement, correlation volume, motion estimation between frames, Sintel, RAFT]
  uses: [measure the speed and direction of movement at every pixel, see how water or a crowd flows between frames, get motion vectors from a video, see what moved and how far between two shots, get the velocity field of smoke or fluid]
person-reid:
  label: Person re-identification
  group: vision
  description: Recognising the same person again across different cameras, by body, clothes or gait.
  terms: [person re-identification, ReID, person search, pedestrian retrieval, visible-infrared re-identification, cloth-changing, gait recognition, vehicle re-identification, non-overlapping cameras, Market-1501]
  uses: [find the same person on another camera, trace a lost child across a mall's cameras by their clothes, recognise someone without seeing their face, tell whether a visitor was seen earlier at another entrance, match a person between CCTV cameras by their outfit]
point-clouds:
  label: Point clouds
  group: vision
  description: Classifying, segmenting, aligning and completing the sets of 3D points that laser scanners and depth sensors give.
  terms: [point clouds, point cloud registration, point cloud completion, point cloud segmentation, point cloud classification, point cloud upsampling, LiDAR points, unordered point sets, PointNet, ModelNet40]
  uses: [label the points of a laser scan, align two 3D scans, fill the gaps in LiDAR data, separate ground and trees in a laser survey, stitch LiDAR sweeps together]
remote-sensing:
  label: Remote sensing
  group: vision
  description: Analysing satellite and aerial images of the Earth.
  terms: [remote sensing, satellite imagery, aerial images, earth observation, land cover mapping, change detection, multispectral and SAR data, geospatial, UAV and drone imagery, building footprints, cross-view geo-localization, Sentinel-2]
  uses: [map crops or forests or floods from space, see how land has changed over the years, find buildings and roads in pictures taken from above, monitor deforestation or urban growth, survey farmland or disaster damage from the air]
segmentation:
  label: Segmentation
  group: vision
  description: Outlining objects and regions exactly, by giving every pixel a class or an instance.
  terms: [semantic segmentation, instance segmentation, panoptic segmentation, video object segmentation, interactive segmentation, segmentation masks, pixel-wise labels, image matting, scene parsing, Segment Anything, ADE20K, mIoU]
  uses: [cut a subject out of its background, trace the exact outline of each object, colour every pixel by what it belongs to, replace the background in a video call, remove the backdrop from product photos, measure the area that something covers in a picture]
  tasks: [image-segmentation, mask-generation]
super-resolution:
  label: Super-resolution
  group: vision
  description: Enlarging small or low-resolution images and video while adding sharp detail.
  terms: [super-resolution, single image super-resolution, video super-resolution, blind SR, upscaling, low-resolution input, high-resolution output, arbitrary-scale upsampling, bicubic downsampling]
  uses: [enlarge a tiny picture without pixelation, upscale old video to HD or 4K, zoom in and recover detail, make a thumbnail big enough to print, increase the resolution of a picture]
video-generation:
  label: Video generation
  group: vision
  description: Creating and editing video from text, a still image or earlier frames.
  terms: [video generation, video synthesis, text-to-video, image-to-video, video diffusion models, video editing, image animation, video prediction, temporally coherent generated videos]
  uses: [make a short clip from a written prompt, bring a still photo to life, change the look of a whole video, produce a film or an advert from a script, make a picture move]
  tasks: [text-to-video, image-to-video, text2video, video-to-video, image-text-to-video]
vision-language:
  label: Vision and language
  group: vision
  description: Describing images and video in words, answering questions about them, and tying words to what is seen.
  terms: [vision-language models, image captioning, video captioning, visual question answering, VQA, visual grounding, referring expressions, multimodal large language models, vision-and-language navigation, image-text pre-training, visual reasoning, CLIP]
  uses: [write a caption or alt text for a picture, ask questions about a photo, describe the surroundings to a blind person, chat with an assistant about an image, describe photos in sentences automatically, find the thing in a picture that a phrase refers to]
  tasks: [image-to-text, visual-question-answering, image-text-to-text, video-text-to-text, image-captioning, any-to-any]
visual-representations:
  label: Visual representations
  group: vision
  description: Learning general-purpose image features, mostly without labels, for other tasks to build on.
  terms: [visual representation learning, self-supervised visual pre-training, masked image modeling, image embeddings, vision foundation model, visual feature extraction, contrastive visual representations, DINO, SimCLR, linear probing on ImageNet]
  uses: [turn pictures into vectors, get image features to train a small classifier on, compare or cluster photos by their content]
  tasks: [image-feature-extraction]

computational-social-science:
  label: Computational social science
  group: language
  description: Studying people and society through social media, news and other text.
  terms: [computational social science, social media analysis, misinformation, fake news detection, hate speech, rumor detection, political discourse, online communities, media bias, content moderation]
  uses: [detect hate speech or fake news in posts, study what people say about a topic online]
dialogue:
  label: Dialogue systems
  group: language
  description: Holding a conversation with a person, to chat or to get a task done.
  terms: [dialogue systems, task-oriented dialogue, dialogue state tracking, open-domain dialogue, response generation, conversational agents, chatbots, multi-turn conversation, intent detection, MultiWOZ]
  uses: [build a chatbot, answer customers in a support chat, make a character that people can talk to]
  tasks: [conversational]
information-extraction:
  label: Information extraction
  group: language
  description: Finding the entities, relations and events that a text mentions.
  terms: [information extraction, named entity recognition, NER, relation extraction, event extraction, entity linking, entity typing, slot filling, coreference resolution, open information extraction]
  uses: [pull the names of people and companies and places out of a text, find and hide personal details in documents, turn reports into structured records]
  tasks: [token-classification, named-entity-recognition]
information-retrieval:
  label: Information retrieval
  group: language
  description: Searching and ranking documents for a query, and mining large collections of text.
  terms: [information retrieval, dense retrieval, passage retrieval, document ranking, reranking, learning to rank, query expansion, search engine, topic modeling, BM25, MS MARCO]
  uses: [rank documents by how well they answer a query, build a search engine for a set of documents, find the topics in a pile of texts]
  tasks: [text-ranking, text-retrieval]
language-modelling:
  label: Language modelling
  group: language
  description: Pre-training general models of text that predict missing or following words.
  terms: [language model pre-training, masked language modeling, pretraining corpus, pretraining data mixture, scaling laws for language models, subword tokenization, tokenizer vocabulary, BERT pretraining, next-token prediction, language model perplexity]
  uses: [fill in the missing word of a sentence, get a base model of a language to fine-tune, suggest words that fit a gap]
  tasks: [fill-mask]
machine-translation:
  label: Machine translation
  group: language
  description: Translating text or speech from one human language into another.
  terms: [machine translation, neural machine translation, NMT, translation quality estimation, parallel corpora, back-translation, speech translation, simultaneous translation, language pairs, WMT]
  uses: [translate a document from French to English, localise a website or product descriptions, understand messages written in a foreign language]
  tasks: [translation]
multilingual-nlp:
  label: Multilingual NLP
  group: language
  description: Making language technology work across many languages, including those with little data.
  terms: [multilingual language models, cross-lingual transfer, low-resource languages, multilingual NLP, code-switching, multilingual benchmark, dialects, bilingual lexicon induction, mBERT, XLM-R]
  uses: [use one model for many languages, support a language that has little training data]
parsing:
  label: Syntax and parsing
  group: language
  description: "Finding the grammatical structure of sentences: word boundaries, parts of speech and trees."
  terms: [dependency parsing, constituency parsing, syntactic parsing, part-of-speech tagging, treebanks, grammar induction, Universal Dependencies, word segmentation, morphological tagging, sequence labeling]
  uses: [label each word as a noun or a verb, find the subject and the object of a sentence, split Chinese text into words]
  tasks: [part-of-speech]
question-answering:
  label: Question answering
  group: language
  description: Answering questions from a passage, a table, a collection of documents or a knowledge base.
  terms: [question answering, reading comprehension, open-domain QA, multi-hop QA, extractive QA, table question answering, knowledge base question answering, answer span, question generation, SQuAD]
  uses: [find the answer to a question in a text, answer customers' questions from a manual, ask questions about the rows of a table]
  tasks: [table-question-answering, multiple-choice]
semantics:
  label: Semantics
  group: language
  description: Modelling what words and sentences mean, and what follows from them.
  terms: [lexical semantics, word sense disambiguation, natural language inference, textual entailment, semantic parsing, semantic role labeling, word embeddings, abstract meaning representation, metaphor, compositional generalization]
  uses: [tell whether one statement follows from or contradicts another, work out which meaning of a word is intended]
  tasks: [natural-language-inference]
sentiment-analysis:
  label: Sentiment analysis
  group: language
  description: Reading the opinions, emotions, style and arguments in a text.
  terms: [sentiment analysis, sentiment classification, aspect-based sentiment, opinion mining, emotion detection in text, stance detection, argument mining, sarcasm detection, text style transfer, polarity]
  uses: [tell whether a review is positive or negative, measure how customers feel about a product, detect anger or joy in messages]
  tasks: [sentiment-classification]
summarization:
  label: Summarization
  group: language
  description: Condensing documents, meetings and conversations into short texts that keep the main points.
  terms: [text summarization, abstractive summarization, extractive summarization, multi-document summarization, dialogue summarization, summary generation, headline generation, faithful summaries, ROUGE]
  uses: [shorten a long article to a few sentences, get the key points of a meeting or a report, write a digest of the news]
  tasks: [summarisation]
text-classification:
  label: Text classification
  group: language
  description: Assigning a document or a sentence to categories, with or without labelled examples.
  terms: [text classification, document classification, topic classification, text categorization, zero-shot text classification, multi-label text classification, sentence classification, spam detection, language identification, text classifier]
  uses: [sort emails or tickets into categories, label articles by topic without training data, filter spam or toxic comments]
  tasks: [zero-shot-classification]
text-embeddings:
  label: Text embeddings
  group: language
  description: Turning sentences and documents into vectors that lie close when their meanings do.
  terms: [text embeddings, sentence embeddings, text embedding models, sentence encoder, semantic textual similarity, sentence similarity, sentence transformers, dense vector space, MTEB]
  uses: [measure how alike two sentences are, turn text into vectors for semantic search, find duplicate questions or group similar texts]
  tasks: [sentence-similarity, feature-extraction]
text-generation:
  label: Text generation
  group: language
  description: Writing fluent text from a prompt, from data or from other text.
  terms: [text generation, natural language generation, data-to-text, story generation, controllable text generation, paraphrase generation, text simplification, grammatical error correction, decoding strategies, generated text evaluation]
  uses: [write a story or an article from a prompt, rephrase a sentence or correct its grammar, draft emails and product descriptions]
  tasks: [text2text-generation]

efficient-inference:
  label: Efficient inference
  group: language-models
  description: Serving language models faster and more cheaply.
  terms: [LLM inference, LLM serving, speculative decoding, draft model, KV cache, inference acceleration, decoding latency, prefill and decode, continuous batching, vLLM]
  uses: [make a language model answer faster, serve many users on few GPUs]
gui-agents:
  label: GUI and web agents
  group: language-models
  description: Agents that operate websites, phones and desktops through their screens.
  terms: [GUI agents, web agents, computer-use agents, mobile agents on smartphones, GUI grounding, web navigation, screenshot understanding, WebArena, OSWorld]
  uses: [have an assistant click through a website, operate a phone or a desktop from an instruction]
hallucination:
  label: Hallucination
  group: language-models
  description: Detecting and reducing the things that language models make up.
  terms: [hallucination detection, hallucination mitigation, LLM hallucinations, factuality, factual consistency, truthfulness, object hallucination, unsupported claims]
  uses: [check whether a model's answer is made up, verify generated text against its source]
jailbreaks:
  label: Jailbreaks and prompt injection
  group: language-models
  description: Prompts that get round a language model's safeguards, and defences against them.
  terms: [jailbreak attacks, jailbreaking, prompt injection, red teaming, guardrails, harmful prompts, adversarial suffix, refusal, LLM safety]
  uses: [block harmful prompts to a chatbot, detect prompt injection]
knowledge-editing:
  label: Knowledge editing
  group: language-models
  description: Changing single facts in a trained language model without retraining it.
  terms: [knowledge editing, model editing, editing factual knowledge, locate-then-edit, lifelong editing, edited facts, MEMIT]
  uses: [correct an outdated fact inside a model]
llm-agents:
  label: Language-model agents
  group: language-models
  description: Language models that plan, call tools and work together to carry out tasks.
  terms: [LLM agents, language agents, LLM-based agents, agentic workflows, tool use, function calling, multi-agent LLM collaboration, agent memory, role-playing agents, ReAct]
  uses: [let a language model call tools and APIs, automate a task of many steps with an assistant]
llm-alignment:
  label: Alignment
  group: language-models
  description: Training language models to follow people's preferences and values.
  terms: [LLM alignment, reinforcement learning from human feedback, RLHF, direct preference optimization, DPO, reward models, human preferences, safety alignment, preference data, value alignment]
  uses: [tune a model on people's preferences, score which of two answers is better]
llm-reasoning:
  label: Language-model reasoning
  group: language-models
  description: Getting language models to solve problems step by step, correctly and without waste.
  terms: [LLM reasoning, chain-of-thought, large reasoning models, mathematical reasoning, test-time scaling, overthinking, reasoning traces, process reward models, efficient reasoning, GSM8K]
  uses: [solve maths word problems step by step, make a model think before it answers]
long-context:
  label: Long-context modelling
  group: language-models
  description: Letting language models read and remember very long inputs.
  terms: [long-context language models, long context, context window extension, length extrapolation, long-sequence modeling, rotary position embedding, sparse attention, context compression, needle in a haystack]
  uses: [have a model read a whole book at once, extend a model's context window]
retrieval-augmented-generation:
  label: Retrieval-augmented generation
  group: language-models
  description: Grounding a language model's answers in documents that are fetched for each request.
  terms: [retrieval-augmented generation, RAG, GraphRAG, retrieval-augmented language models, retrieved passages, retriever and generator, external knowledge retrieval, adaptive retrieval]
  uses: [let a chatbot answer from my own documents, make a language model cite its sources]

anomaly-detection:
  label: Anomaly detection
  group: learning
  description: Finding defects and unusual events in images, video, logs or measurements, having seen mostly normal examples.
  terms: [anomaly detection, anomaly localization, defect detection, industrial inspection, video anomaly detection, abnormal events, novelty detection, out-of-distribution detection, one-class classification, outlier detection, log anomalies, normal samples, MVTec]
  uses: [spot scratches or cracks on products on a production line, automate quality control with only good samples, flag anything unusual or suspicious on a security camera, catch faulty or damaged parts with almost no bad examples, raise an alert when something odd happens in a live feed]
clustering:
  label: Clustering
  group: learning
  description: Grouping unlabelled data by likeness.
  terms: [clustering algorithm, multi-view clustering, deep clustering, spectral clustering, k-means, subspace clustering, hierarchical clustering, cluster assignments]
  uses: [find the natural groups in unlabelled data]
continual-learning:
  label: Continual learning
  group: learning
  description: Learning new tasks and classes over time without forgetting the old ones.
  terms: [continual learning, class-incremental learning, incremental learning, lifelong learning, catastrophic forgetting, rehearsal and replay, stability and plasticity]
  uses: [add new classes to a model without retraining it on everything]
explainability:
  label: Explainability
  group: learning
  description: Explaining a model's decisions, and understanding what goes on inside it.
  terms: [explainable AI, XAI, interpretability, feature attribution, counterfactual explanations, mechanistic interpretability, sparse autoencoders, probing classifiers, Shapley values, saliency maps]
  uses: [explain why a model made a prediction, see which inputs mattered]
fairness-ethics:
  label: Fairness and ethics
  group: learning
  description: Measuring and reducing the bias and the social harm of automated systems.
  terms: [algorithmic fairness, social bias, gender bias, bias mitigation, debiasing, stereotypes, group fairness, AI ethics, responsible AI, demographic parity]
  uses: [check whether a model discriminates against a group]
federated-learning:
  label: Federated learning
  group: learning
  description: Training one model across many devices or organisations that keep their data.
  terms: [federated learning, personalized federated learning, non-IID clients, FedAvg, client heterogeneity, communication rounds, secure aggregation, split learning]
  uses: [train on data that may not leave hospitals or phones]
graph-learning:
  label: Graph learning
  group: learning
  description: Learning from and mining data that is a network of nodes and edges.
  terms: [graph neural networks, GNN, graph representation learning, node classification, link prediction, graph contrastive learning, graph convolutional networks, graph classification, community detection, graph mining]
  uses: [predict links in a network, classify molecules or users by their connections]
  tasks: [graph-ml, graph-machine-learning]
knowledge-graphs:
  label: Knowledge graphs
  group: learning
  description: Building, completing and querying graphs of facts, and the ontologies behind them.
  terms: [knowledge graphs, knowledge graph completion, knowledge graph embedding, entity alignment, temporal knowledge graph, ontology matching, Semantic Web, SPARQL, Wikidata]
  uses: [find the missing facts in a knowledge base, match the entities of two catalogues]
machine-unlearning:
  label: Machine unlearning
  group: learning
  description: Removing the influence of chosen data from a trained model.
  terms: [machine unlearning, LLM unlearning, unlearning, forget set, right to be forgotten, concept erasure, certified data removal]
  uses: [make a model forget someone's data]
model-compression:
  label: Model compression
  group: learning
  description: Making neural networks smaller by quantization, pruning and distillation.
  terms: [model compression, post-training quantization, quantization-aware training, low-bit weights, network pruning, structured pruning, knowledge distillation, weight sparsity, low-rank compression, binary neural networks]
  uses: [shrink a model to run on a phone, cut the memory that a network needs]
model-merging:
  label: Model merging
  group: learning
  description: Combining the weights of several trained models into one.
  terms: [model merging, task arithmetic, task vectors, weight averaging, model soups, model fusion, merging LoRA adapters, mode connectivity]
  uses: [combine two fine-tuned models without training]
multi-agent-learning:
  label: Multi-agent learning
  group: learning
  description: Several agents learning to cooperate, compete and communicate.
  terms: [multi-agent reinforcement learning, MARL, cooperative agents, multi-agent coordination, emergent communication, value decomposition, opponent modeling, multi-agent path finding]
  uses: [teach a team of agents to cooperate]
protein-design:
  label: Protein design
  group: learning
  description: Designing new proteins, peptides and antibodies by machine learning.
  terms: [protein design, protein sequence design, protein backbone generation, inverse folding, antibody design, protein language models, peptide design, protein engineering, enzyme design]
  uses: [design a protein that binds a target]
recommendation:
  label: Recommender systems
  group: learning
  description: Suggesting the items that each user is likely to want.
  terms: [recommender systems, collaborative filtering, sequential recommendation, user-item interactions, click-through rate prediction, cold-start recommendation, personalized recommendation, session-based recommendation]
  uses: [suggest products or films to customers, personalise a feed]
reinforcement-learning:
  label: Reinforcement learning
  group: learning
  description: Learning to act by trial and error, from rewards.
  terms: [reinforcement learning, deep reinforcement learning, offline reinforcement learning, policy gradient, Q-learning, actor-critic, Markov decision process, reward shaping, model-based RL, multi-armed bandits]
  uses: [train an agent to play a game, learn a control policy in a simulator]
tabular-learning:
  label: Tabular learning
  group: learning
  description: Predicting a class or a number from the columns of a table.
  terms: [tabular data, tabular learning, tabular classification, tabular regression, tabular foundation models, gradient-boosted decision trees, XGBoost, categorical and numerical features, TabPFN]
  uses: [predict a price or an amount from a spreadsheet of features, tell which customers will leave from their records, classify the rows of a CSV file]
  tasks: [tabular-classification, tabular-regression]
time-series:
  label: Time series
  group: learning
  description: Forecasting and classifying measurements that are taken over time.
  terms: [time series forecasting, multivariate time series, time series classification, time series imputation, long-term forecasting, spatio-temporal forecasting, time series foundation models, trend and seasonality]
  uses: [forecast sales or demand or energy use, predict the next readings of a sensor]
  tasks: [time-series-forecasting]

automated-planning:
  label: Automated planning
  group: decisions-and-logic
  description: Finding a sequence or a schedule of actions that reaches a goal.
  terms: [automated planning, classical planning, PDDL, hierarchical task networks, temporal planning, planning domains, planning heuristics, generalized planning, goal recognition, planning and scheduling]
  uses: [work out the steps that reach a goal]
constraint-solving:
  label: Constraint solving
  group: decisions-and-logic
  description: Deciding and optimising systems of logical and numerical constraints.
  terms: [constraint programming, constraint satisfaction, SAT solvers, SMT solvers, Boolean satisfiability, MaxSAT, model counting, satisfiability modulo theories, quantified Boolean formulas]
  uses: [solve a timetable or a puzzle with hard rules]
game-theory:
  label: Algorithmic game theory
  group: decisions-and-logic
  description: Computing equilibria and designing auctions and incentives for self-interested agents.
  terms: [algorithmic game theory, Nash equilibrium, mechanism design, auctions, price of anarchy, Stackelberg games, strategyproof mechanisms, cooperative games, extensive-form games, incentive compatibility]
  uses: [design an auction, predict how rivals will behave]
heuristic-search:
  label: Heuristic search
  group: decisions-and-logic
  description: Searching large spaces of solutions with heuristics and evolution.
  terms: [heuristic search, local search, combinatorial optimization, evolutionary algorithms, Monte Carlo tree search, best-first search, metaheuristics, branch and bound, vehicle routing]
  uses: [find a good route or packing among very many]
knowledge-representation:
  label: Knowledge representation
  group: decisions-and-logic
  description: Writing knowledge in logic, and reasoning with it.
  terms: [knowledge representation, description logics, answer set programming, abstract argumentation, belief revision, epistemic logic, non-monotonic reasoning, ontology-mediated queries, logic programs]
  uses: [draw conclusions from rules and facts]
social-choice:
  label: Computational social choice
  group: decisions-and-logic
  description: "Voting, fair division and matching: deciding for a group from its members' preferences."
  terms: [computational social choice, voting rules, fair division, envy-freeness, indivisible goods, participatory budgeting, committee elections, stable matching, approval voting]
  uses: [share out goods fairly, choose a voting rule]

audio-classification:
  label: Audio classification
  group: speech
  description: Telling what a sound is, who is speaking, when and in what mood.
  terms: [audio classification, sound event detection, acoustic scene classification, audio tagging, speaker verification, speaker recognition, speaker diarization, voice activity detection, speech emotion recognition, keyword spotting, audio deepfake detection]
  uses: [recognise a sound such as an alarm or a bird, tell who spoke when in a recording, detect the emotion or the language of a voice]
  tasks: [voice-activity-detection]
audio-generation:
  label: Audio generation
  group: speech
  description: Creating sound effects and other audio from text or video.
  terms: [audio generation, text-to-audio, video-to-audio, sound effect generation, Foley sound synthesis, audio diffusion models, audio editing, sound generation]
  uses: [make a sound effect from a description, add sound to a silent clip]
  tasks: [text-to-audio]
music:
  label: Music
  group: speech
  description: Analysing, transcribing, searching and generating music.
  terms: [music information retrieval, music generation, music transcription, symbolic music, beat tracking, chord recognition, music source separation, singing voice, MIDI, text-to-music]
  uses: [compose a piece of music, turn a recording into notes, find a song's tempo or genre]
speech-enhancement:
  label: Speech enhancement
  group: speech
  description: Cleaning recordings of noise and echo, and separating the voices and sounds in them.
  terms: [speech enhancement, speech separation, audio source separation, noise suppression, dereverberation, target speaker extraction, acoustic echo cancellation, speech denoising, noisy speech]
  uses: [remove background noise from a recording, separate people who talk at once, make a call sound clearer]
  tasks: [audio-to-audio, audio-source-separation]
speech-recognition:
  label: Speech recognition
  group: speech
  description: Turning spoken words into text.
  terms: [automatic speech recognition, speech recognition, ASR, speech-to-text, word error rate, acoustic model, neural transducer, wav2vec, LibriSpeech]
  uses: [transcribe a recording or a meeting, make subtitles for a video, take dictation or voice commands]
  tasks: [automatic-speech-recognition, speech-to-text, audio-text-to-text]
speech-synthesis:
  label: Speech synthesis
  group: speech
  description: Turning text into natural speech, in a chosen voice and style.
  terms: [speech synthesis, text-to-speech, TTS, voice cloning, voice conversion, neural vocoder, prosody, zero-shot TTS, expressive speech]
  uses: [read a text aloud, make an audiobook or a voice-over, give an assistant a voice]
  tasks: [text-to-speech]

aerial-robots:
  label: Aerial robots
  group: robotics
  description: Designing and controlling drones and other flying robots.
  terms: [aerial robots, quadrotors, micro aerial vehicles, multirotor, autonomous flight, aerial manipulation, UAV control, flapping-wing robots, drone racing]
  uses: [fly a drone without a pilot]
human-robot-interaction:
  label: Human-robot interaction
  group: robotics
  description: How people and robots communicate and work together.
  terms: [human-robot interaction, human-robot collaboration, social robots, teleoperation, shared autonomy, social navigation, physical human-robot interaction, trust in robots]
  uses: [make a robot safe and easy to work beside]
imitation-learning:
  label: Imitation learning
  group: robotics
  description: Teaching robots and agents by demonstration.
  terms: [imitation learning, learning from demonstration, behavior cloning, diffusion policy, expert demonstrations, inverse reinforcement learning, visuomotor policy, movement primitives]
  uses: [teach a robot a task by showing it]
legged-locomotion:
  label: Legged robots
  group: robotics
  description: Making robots with legs walk, run and keep their balance.
  terms: [legged locomotion, legged robots, quadruped robots, humanoid robots, bipedal walking, whole-body control, footstep planning, quadrupedal locomotion]
  uses: [make a robot walk over rough ground]
marine-robots:
  label: Marine robots
  group: robotics
  description: Robots that work on and under water.
  terms: [marine robotics, underwater robots, autonomous underwater vehicles, AUV, unmanned surface vehicles, underwater navigation, imaging sonar, robotic fish]
  uses: [inspect the sea floor with a robot]
medical-robots:
  label: Medical robots
  group: robotics
  description: Robots that operate, steer instruments and examine patients.
  terms: [surgical robots, medical robots, robot-assisted surgery, minimally invasive surgery, robotic catheter, needle steering, robotic ultrasound, robotic endoscopy, da Vinci]
  uses: [assist a surgeon with a robot]
motion-planning:
  label: Motion planning
  group: robotics
  description: Finding safe paths and trajectories for robots.
  terms: [motion planning, path planning, trajectory optimization, collision avoidance, sampling-based planning, task and motion planning, obstacle avoidance, kinodynamic planning, RRT]
  uses: [move a robot to a goal without hitting anything]
multi-robot-systems:
  label: Multi-robot systems
  group: robotics
  description: Coordinating teams and swarms of robots.
  terms: [multi-robot systems, swarm robotics, robot swarms, formation control, multi-robot task allocation, multi-robot exploration, robot teams, distributed coverage]
  uses: [coordinate a fleet of warehouse robots]
robot-manipulation:
  label: Robot manipulation
  group: robotics
  description: Grasping, moving and assembling things with robot arms and hands.
  terms: [robot manipulation, robotic manipulation, robotic grasping, dexterous manipulation, in-hand manipulation, grippers, pick and place, deformable object manipulation, bimanual manipulation, mobile manipulation]
  uses: [make a robot arm pick things up]
slam:
  label: SLAM and localization
  group: robotics
  description: Working out where a robot is while mapping its surroundings.
  terms: [SLAM, simultaneous localization and mapping, visual odometry, LiDAR odometry, visual-inertial odometry, loop closure, place recognition, robot localization, pose graph optimization, occupancy mapping]
  uses: [let a robot map a building and find itself in it]
soft-robots:
  label: Soft robots
  group: robotics
  description: Robots made of materials that bend and stretch.
  terms: [soft robots, soft robotics, soft actuators, pneumatic actuators, continuum robots, soft grippers, artificial muscles, origami robots]
  uses: [build a robot that handles delicate things]
tactile-sensing:
  label: Tactile sensing
  group: robotics
  description: Giving robots a sense of touch, and people touch feedback.
  terms: [tactile sensing, tactile sensors, haptic feedback, haptics, visuotactile perception, force sensing, slip detection, electronic skin, GelSight]
  uses: [let a robot feel what it holds]
vision-language-action:
  label: Vision-language-action models
  group: robotics
  description: Large models that turn camera images and instructions into a robot's actions.
  terms: [vision-language-action models, VLA, generalist robot policy, robot foundation models, language-conditioned manipulation, action tokens, OpenVLA]
  uses: [control a robot with spoken or written instructions]
  tasks: [robotics]
wearable-robots:
  label: Wearable robots
  group: robotics
  description: Exoskeletons, prostheses and robots for rehabilitation.
  terms: [exoskeletons, prosthetics, wearable robots, rehabilitation robots, powered prosthesis, exosuit, gait assistance, myoelectric control]
  uses: [help someone to walk or to use an artificial hand]

code-generation:
  label: Code generation
  group: software
  description: Writing and completing programs from descriptions, examples or other code.
  terms: [code generation, program synthesis, code completion, code language models, code translation, programming by example, AI coding assistants, repository-level code, HumanEval]
  uses: [write a function from a description, autocomplete code in an editor]
compilers:
  label: Compilers
  group: software
  description: Translating programs into fast, correct machine code.
  terms: [compilers, compiler optimization, intermediate representation, just-in-time compilation, register allocation, tensor compilers, auto-vectorization, LLVM, MLIR]
  uses: [make compiled code run faster]
formal-verification:
  label: Formal verification
  group: software
  description: Proving that programs and systems meet their specifications.
  terms: [formal verification, program verification, model checking, theorem proving, proof assistants, separation logic, loop invariants, deductive verification, Hoare logic, Coq]
  uses: [prove a program correct]
program-analysis:
  label: Program analysis
  group: software
  description: Working out what a program can do from its code or its runs.
  terms: [program analysis, static analysis, abstract interpretation, symbolic execution, pointer analysis, data-flow analysis, taint analysis, dynamic analysis, call graphs, binary analysis]
  uses: [find bugs without running a program]
program-repair:
  label: Program repair
  group: software
  description: Locating faults in programs and fixing them automatically.
  terms: [automated program repair, fault localization, bug fixing, patch generation, issue resolution, automated debugging, Defects4J, SWE-bench]
  uses: [find and fix a bug automatically]
software-testing:
  label: Software testing
  group: software
  description: Generating, choosing and judging the tests of a program.
  terms: [software testing, test generation, unit tests, mutation testing, metamorphic testing, regression testing, flaky tests, test oracles, GUI testing, differential testing]
  uses: [write unit tests for my code]
text-to-sql:
  label: Text-to-SQL
  group: software
  description: Turning questions in plain language into database queries.
  terms: [text-to-SQL, NL2SQL, SQL generation, natural language interfaces to databases, schema linking, Spider benchmark]
  uses: [query a database in plain English]
  tasks: [text2sql]
type-systems:
  label: Type systems
  group: software
  description: Types for programming languages, and their checking and inference.
  terms: [type systems, type inference, dependent types, gradual typing, type soundness, session types, effect systems, refinement types, type theory, subtyping]
  uses: [catch errors with types before a program runs]

adversarial-ml:
  label: Adversarial machine learning
  group: security
  description: Fooling models with crafted inputs or poisoned data, and defending them.
  terms: [adversarial examples, adversarial attacks, adversarial robustness, adversarial training, backdoor attacks, data poisoning, certified robustness, adversarial perturbations, backdoor defense]
  uses: [test whether a model can be fooled]
blockchain:
  label: Blockchains
  group: security
  description: Distributed ledgers, cryptocurrencies and the contracts that run on them.
  terms: [blockchain, smart contracts, Ethereum, decentralized finance, cryptocurrency, Bitcoin, proof of stake, Solidity, distributed ledger]
  uses: [audit a smart contract]
cryptography:
  label: Cryptography
  group: security
  description: Encryption, signatures, proofs and protocols that keep data secret and authentic.
  terms: [cryptography, homomorphic encryption, secure multi-party computation, zero-knowledge proofs, digital signatures, post-quantum cryptography, key exchange, private set intersection, cryptanalysis, block ciphers]
  uses: [compute on data without seeing it]
fuzzing:
  label: Fuzzing
  group: security
  description: Finding crashes and security holes by feeding programs generated inputs.
  terms: [fuzzing, fuzz testing, greybox fuzzing, coverage-guided fuzzer, directed fuzzing, kernel fuzzing, fuzz drivers, seed mutation]
  uses: [find the inputs that crash a program]
privacy-ml:
  label: Privacy of data and models
  group: security
  description: Limiting what statistics and trained models give away about people.
  terms: [differential privacy, differentially private, membership inference, privacy leakage, training data extraction, model inversion, DP-SGD, privacy-preserving machine learning]
  uses: [train or publish without exposing anyone's data]
vulnerability-detection:
  label: Vulnerability detection
  group: security
  description: Finding the security flaws in source code and binaries.
  terms: [vulnerability detection, software vulnerabilities, vulnerable code, security patches, vulnerability analysis, CVE, CWE, secure code review]
  uses: [scan code for security flaws]
watermarking:
  label: Watermarking
  group: security
  description: Marking models and what they generate, to prove origin and protect copyright.
  terms: [watermarking, LLM watermarks, watermark detection, watermark removal, model fingerprinting, copyright protection, ownership verification, content provenance]
  uses: [tell whether a text or a picture came from my model]
