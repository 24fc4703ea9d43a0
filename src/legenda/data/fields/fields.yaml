# The built-in fields. The wording is model-written.
#   description: what the field does, in plain words
#   terms: what its papers say
#   uses: problems that it solves, as someone outside the field would put them
#   tasks: model-card task tags that name it
3d-reconstruction:
  label: 3D reconstruction
  description: Recovering the three-dimensional shape of objects, rooms and buildings from photos or video, as a mesh or a surface.
  terms: [3D reconstruction, 3D modelling, surface reconstruction, shape reconstruction, single-view reconstruction, structure from motion, photogrammetry, signed distance function, implicit surface, textured mesh, voxel occupancy, 3D shape from images, scene reconstruction]
  uses: [turn photos of an object into a 3D model, scan a room or a building with a phone, make a printable copy of a statue, build a digital twin of a site, get a mesh of a real thing from a few snapshots, capture a museum artefact for a game engine]
  tasks: [image-to-3d]
action-recognition:
  label: Action recognition
  description: Telling what people are doing in a video, and when each action starts and ends.
  terms: [action recognition, activity recognition, video classification, temporal action localization, action detection, action segmentation, action anticipation, skeleton-based action recognition, group activity, untrimmed videos, Kinetics, UCF101]
  uses: [tell which activity a clip shows, notice when someone falls or fights, find the moments of a sports match where a goal is scored, recognise which exercise someone is doing, label the strokes or moves in sports footage, split a long recording into the steps of a task]
  tasks: [video-classification]
anomaly-detection:
  label: Anomaly detection
  description: Finding defects and unusual events in images or video, having seen mostly normal examples.
  terms: [anomaly detection, anomaly localization, defect detection, industrial inspection, video anomaly detection, abnormal events, novelty detection, out-of-distribution detection, one-class classification, normal samples, MVTec]
  uses: [spot scratches or cracks on products on a production line, automate quality control with only good samples, flag anything unusual or suspicious on a security camera, catch faulty or damaged parts with almost no bad examples, raise an alert when something odd happens in a live feed]
autonomous-driving:
  label: Autonomous driving
  description: Perception, prediction and planning for vehicles that drive themselves or assist a driver.
  terms: [autonomous driving, self-driving cars, autonomous vehicles, lane detection, trajectory prediction, motion forecasting, end-to-end driving, ego vehicle planning, HD map construction, bird's-eye view, occupancy prediction, traffic scenes, CARLA]
  uses: [keep a car in its lane, predict where other cars and pedestrians will go, understand the road from a dashcam, steer a vehicle through traffic, decide when a vehicle should brake or turn, find road markings for driver assistance]
depth-estimation:
  label: Depth estimation
  description: Estimating how far each pixel is from the camera, from one image or from stereo pairs.
  terms: [depth estimation, monocular depth, depth prediction, depth completion, depth map, stereo matching, disparity estimation, multi-view stereo, cost volume, metric depth, relative depth]
  uses: [tell how far away things are from a single photo, measure distance with two cameras, separate near from far to fake a portrait blur, give a robot a sense of distance with one webcam, work out how close an obstacle is]
face-analysis:
  label: Face analysis
  description: Finding, recognising, verifying and animating human faces, and reading their expressions.
  terms: [face recognition, face verification, face detection, facial landmarks, face alignment, facial expression recognition, face anti-spoofing, deepfake and face forgery detection, face swapping, talking head, 3D face, age estimation, facial action units]
  uses: [unlock a door or a phone with a face, check that a selfie matches an ID photo, tell someone's mood or age from their face, tell whether a video of a person is a deepfake, take attendance by recognising faces, tell whether customers are smiling]
human-motion:
  label: Human motion
  description: Generating, predicting and capturing how a human body moves over time.
  terms: [human motion generation, motion synthesis, human motion prediction, text-to-motion, motion capture, dance generation, co-speech gesture generation, character animation, motion sequences, motion in-betweening, motion retargeting]
  uses: [animate a game character from a sentence, make an avatar dance to music, predict how a person will move next, create walking and running animations, give a virtual presenter gestures that match its speech]
human-object-interaction:
  label: Human-object interaction
  description: Recognising how people and their hands use, hold and touch the things around them.
  terms: [human-object interaction, HOI detection, hand-object interaction, human-object pairs, interaction triplets, affordance, hand-object contact, grasping hands, HICO-DET, V-COCO]
  uses: [tell who is holding or using which thing, see when a shopper picks up a product, know which tool a worker is handling, tell whether someone is holding a phone or a cup, tell which person is riding or carrying what]
human-pose:
  label: Human pose
  description: Locating the joints of people's bodies and hands in images or video, in 2D, in 3D or as a body mesh.
  terms: [human pose estimation, body joints, body keypoints, human keypoint detection, 3D human pose, multi-person pose, hand pose estimation, human mesh recovery, body shape, SMPL, joint heatmaps, limbs and skeleton, whole-body pose]
  uses: [check someone's posture or exercise form, find where arms and legs are in a picture, follow the fingers of a hand, draw a stick figure over an athlete, measure the angle of a knee or an elbow, coach yoga or physiotherapy from a webcam]
  tasks: [keypoint-detection, pose-estimation]
image-classification:
  label: Image classification
  description: Assigning a whole image to a category, also with few, noisy or unbalanced examples.
  terms: [image classification, image recognition, visual recognition, fine-grained classification, few-shot classification, long-tailed recognition, multi-label classification, category discovery, ImageNet top-1 accuracy, image classifier, classification backbone]
  uses: [sort photos into categories, identify the species of a plant or the breed of an animal, say what kind of thing a picture shows, tell whether a picture is of one kind or another, give each photo a label from a fixed list]
  tasks: [zero-shot-image-classification]
image-compression:
  label: Image compression
  description: Storing and sending images and video in fewer bits with little visible loss.
  terms: [image compression, video compression, learned image coding, neural video codec, rate-distortion, entropy model, bitrate, lossless and lossy compression, bits per pixel, JPEG, HEVC, VVC]
  uses: [make photo and video files smaller, stream video over a slow connection, save storage and bandwidth without losing quality, shrink a photo archive, lower the data usage of video calls]
image-generation:
  label: Image generation
  description: Creating new images from text, sketches or noise, and editing or restyling existing ones.
  terms: [image generation, image synthesis, text-to-image, generative adversarial networks, GAN, diffusion models, image editing, style transfer, image-to-image translation, personalized generation, StyleGAN, Stable Diffusion, unconditional generation]
  uses: [make a picture from a written description, turn a photo into a painting or a cartoon, create artwork or product shots, change a photo by giving an instruction, draw illustrations from prompts, redraw a picture in another style]
  tasks: [text-to-image, unconditional-image-generation, text2image, image2image]
image-restoration:
  label: Image restoration
  description: Repairing images and video spoilt by noise, blur, haze, rain, darkness or missing parts.
  terms: [image restoration, denoising, deblurring, dehazing, deraining, low-light enhancement, inpainting, shadow removal, reflection removal, degraded images, artifact removal, image enhancement, video restoration]
  uses: [clean up a grainy or shaky photo, brighten pictures taken at night, remove fog or rain from footage, repair an old scratched photograph, erase something and fill the hole, sharpen a blurry or out-of-focus picture, get rid of speckles and glare]
image-retrieval:
  label: Image retrieval
  description: Searching a collection for the images or videos that match a picture, a sketch or a sentence.
  terms: [image retrieval, video retrieval, cross-modal retrieval, text-video retrieval, sketch-based retrieval, composed image retrieval, visual search, deep hashing, instance retrieval, query and database images, re-ranking]
  uses: [find pictures that look like this one, search a catalogue by photo, find near duplicates in a photo archive, show products that resemble a snapshot, look up a logo or a landmark in a database]
medical-imaging:
  label: Medical imaging
  description: Analysing scans, X-rays and microscope slides to support diagnosis and treatment.
  terms: [medical image analysis, medical image segmentation, MRI, CT scans, chest X-ray, histopathology, whole slide images, tumor and lesion, clinical diagnosis, ultrasound, radiology reports, surgical video, retinal fundus, cell microscopy]
  uses: [find a tumour in a scan, screen X-rays for disease, outline organs for a doctor, check a mole or a tissue sample for cancer, help a radiologist to read hospital scans, count or classify cells under a microscope]
novel-view-synthesis:
  label: Novel view synthesis
  description: Rendering a captured scene from viewpoints where no camera stood.
  terms: [novel view synthesis, neural radiance fields, NeRF, Gaussian splatting, neural rendering, volume rendering, free-viewpoint video, sparse input views, image-based rendering, multiplane images]
  uses: [fly through a place captured in a few photos, see a scene from a new angle, make a photorealistic virtual tour, let visitors look around a home from any position, move a virtual camera between real ones]
object-detection:
  label: Object detection
  description: Finding the objects in an image or a 3D scan, and giving each a box and a class.
  terms: [object detection, object detector, bounding boxes, 3D object detection, region proposals, anchor-free detector, pedestrian detection, open-vocabulary detection, salient object detection, object localization, YOLO, DETR, Faster R-CNN]
  uses: [draw a box round every car or person in a picture, find and count items on a shelf, check whether workers wear helmets, spot animals in camera images, locate the things of a given kind in a photo, tell how many there are and where]
  tasks: [zero-shot-object-detection]
object-pose:
  label: Object pose
  description: Estimating the position and orientation of a rigid object in three dimensions.
  terms: [object pose estimation, 6D pose, 6DoF pose, category-level pose, rotation and translation, CAD model, pose refinement, 2D-3D correspondences, LINEMOD, YCB-Video]
  uses: [tell a robot arm how a part lies so that it can pick it up, anchor an augmented-reality overlay on a real object, work out which way an item is turned, pick parts out of a bin, get the exact position and tilt of a known object]
object-tracking:
  label: Object tracking
  description: Following one or many objects from frame to frame of a video.
  terms: [object tracking, visual tracking, multi-object tracking, single object tracker, Siamese tracker, tracking-by-detection, data association, tracklets, identity switches, point tracking, MOT17, LaSOT]
  uses: [follow a ball or a player through a match, keep the same ID on each person or vehicle as it moves, make a drone camera follow a target, trace the path of each animal or person over time, count those who cross a line without counting anyone twice]
ocr:
  label: Text recognition
  description: Finding and reading printed or handwritten text in photos and scanned documents.
  terms: [optical character recognition, OCR, scene text recognition, scene text detection, text spotting, handwritten text recognition, document understanding, document layout analysis, table structure recognition, characters and glyphs, license plate recognition]
  uses: [read receipts or invoices or forms, turn scanned pages into editable text, transcribe handwriting, read number plates or street signs, digitise old letters and books, extract a serial number or the words from a photo of a label]
  tasks: [optical-character-recognition]
optical-flow:
  label: Optical flow
  description: Measuring how every pixel or 3D point moves between two frames.
  terms: [optical flow, scene flow, flow estimation, dense motion field, pixel displacement, correlation volume, motion estimation between frames, Sintel, RAFT]
  uses: [measure the speed and direction of movement at every pixel, see how water or a crowd flows between frames, get motion vectors from a video, see what moved and how far between two shots, get the velocity field of smoke or fluid]
person-reid:
  label: Person re-identification
  description: Recognising the same person again across different cameras, by body, clothes or gait.
  terms: [person re-identification, ReID, person search, pedestrian retrieval, visible-infrared re-identification, cloth-changing, gait recognition, vehicle re-identification, non-overlapping cameras, Market-1501]
  uses: [find the same person on another camera, trace a lost child across a mall's cameras by their clothes, recognise someone without seeing their face, tell whether a visitor was seen earlier at another entrance, match a person between CCTV cameras by their outfit]
point-clouds:
  label: Point clouds
  description: Classifying, segmenting, aligning and completing the sets of 3D points that laser scanners and depth sensors give.
  terms: [point clouds, point cloud registration, point cloud completion, point cloud segmentation, point cloud classification, point cloud upsampling, LiDAR points, unordered point sets, PointNet, ModelNet40]
  uses: [label the points of a laser scan, align two 3D scans, fill the gaps in LiDAR data, separate ground and trees in a laser survey, stitch LiDAR sweeps together]
remote-sensing:
  label: Remote sensing
  description: Analysing satellite and aerial images of the Earth.
  terms: [remote sensing, satellite imagery, aerial images, earth observation, land cover mapping, change detection, multispectral and SAR data, geospatial, UAV and drone imagery, building footprints, cross-view geo-localization, Sentinel-2]
  uses: [map crops or forests or floods from space, see how land has changed over the years, find buildings and roads in pictures taken from above, monitor deforestation or urban growth, survey farmland or disaster damage from the air]
segmentation:
  label: Segmentation
  description: Outlining objects and regions exactly, by giving every pixel a class or an instance.
  terms: [semantic segmentation, instance segmentation, panoptic segmentation, video object segmentation, interactive segmentation, segmentation masks, pixel-wise labels, image matting, scene parsing, Segment Anything, ADE20K, mIoU]
  uses: [cut a subject out of its background, trace the exact outline of each object, colour every pixel by what it belongs to, replace the background in a video call, remove the backdrop from product photos, measure the area that something covers in a picture]
  tasks: [image-segmentation, mask-generation]
super-resolution:
  label: Super-resolution
  description: Enlarging small or low-resolution images and video while adding sharp detail.
  terms: [super-resolution, single image super-resolution, video super-resolution, blind SR, upscaling, low-resolution input, high-resolution output, arbitrary-scale upsampling, bicubic downsampling]
  uses: [enlarge a tiny picture without pixelation, upscale old video to HD or 4K, zoom in and recover detail, make a thumbnail big enough to print, increase the resolution of a picture]
video-generation:
  label: Video generation
  description: Creating and editing video from text, a still image or earlier frames.
  terms: [video generation, video synthesis, text-to-video, image-to-video, video diffusion models, video editing, image animation, video prediction, temporally coherent generated videos]
  uses: [make a short clip from a written prompt, bring a still photo to life, change the look of a whole video, produce a film or an advert from a script, make a picture move]
  tasks: [text-to-video, image-to-video, text2video]
vision-language:
  label: Vision and language
  description: Describing images and video in words, answering questions about them, and tying words to what is seen.
  terms: [vision-language models, image captioning, video captioning, visual question answering, VQA, visual grounding, referring expressions, multimodal large language models, vision-and-language navigation, image-text pre-training, visual reasoning, CLIP]
  uses: [write a caption or alt text for a picture, ask questions about a photo, describe the surroundings to a blind person, chat with an assistant about an image, describe photos in sentences automatically, find the thing in a picture that a phrase refers to]
  tasks: [image-to-text, visual-question-answering, image-text-to-text, video-text-to-text, image-captioning]
