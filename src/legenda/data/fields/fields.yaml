# The built-in fields. The wording is model-written.
#   description: what the field does, in plain words
#   terms: what its papers say
#   uses: problems that it solves, as someone outside the field would put them
#   tasks: model-card task tags that name it
3d-reconstruction:
  label: 3D reconstruction
  description: Recovering the three-dimensional shape of objects, rooms and buildings from photos or video, as a mesh or a surface.
  terms: [3D reconstruction, 3D modelling, surface reconstruction, shape reconstruction, single-view reconstruction, structure from motion, photogrammetry, signed distance function, implicit surface, textured mesh, voxel occupancy, 3D shape from images, scene reconstruction]
  uses: [turn photos of an object into a 3D model, scan a room or a building with a phone, make a printable copy of a statue, build a digital twin of a site]
  tasks: [image-to-3d]
action-recognition:
  label: Action recognition
  description: Telling what people are doing in a video, and when each action starts and ends.
  terms: [action recognition, activity recognition, video classification, temporal action localization, action detection, action segmentation, action anticipation, skeleton-based action recognition, group activity, untrimmed videos, Kinetics, UCF101]
  uses: [tell which activity a clip shows, notice when someone falls or fights, find the moments of a sports match where a goal is scored, recognise which exercise someone is doing]
  tasks: [video-classification]
anomaly-detection:
  label: Anomaly detection
  description: Finding defects and unusual events in images or video, having seen mostly normal examples.
  terms: [anomaly detection, anomaly localization, defect detection, industrial inspection, video anomaly detection, abnormal events, novelty detection, out-of-distribution detection, one-class classification, normal samples, MVTec]
  uses: [spot scratches or cracks on products on a production line, automate quality control with only good samples, flag anything unusual or suspicious on a security camera]
autonomous-driving:
  label: Autonomous driving
  description: Perception, prediction and planning for vehicles that drive themselves or assist a driver.
  terms: [autonomous driving, self-driving cars, autonomous vehicles, lane detection, trajectory prediction, motion forecasting, end-to-end driving, ego vehicle planning, HD map construction, bird's-eye view, occupancy prediction, traffic scenes, CARLA]
  uses: [keep a car in its lane, predict where other cars and pedestrians will go, understand the road from a dashcam, steer a vehicle through traffic]
depth-estimation:
  label: Depth estimation
  description: Estimating how far each pixel is from the camera, from one image or from stereo pairs.
  terms: [depth estimation, monocular depth, depth prediction, depth completion, depth map, stereo matching, disparity estimation, multi-view stereo, cost volume, metric depth, relative depth]
  uses: [tell how far away things are from a single photo, measure distance with two cameras, separate near from far to fake a portrait blur]
face-analysis:
  label: Face analysis
  description: Finding, recognising, verifying and animating human faces, and reading their expressions.
  terms: [face recognition, face verification, face detection, facial landmarks, face alignment, facial expression recognition, face anti-spoofing, deepfake and face forgery detection, face swapping, talking head, 3D face, age estimation, facial action units]
  uses: [unlock a door or a phone with a face, check that a selfie matches an ID photo, tell someone's mood or age from their face, tell whether a video of a person is a deepfake]
human-motion:
  label: Human motion
  description: Generating, predicting and capturing how a human body moves over time.
  terms: [human motion generation, motion synthesis, human motion prediction, text-to-motion, motion capture, dance generation, co-speech gesture generation, character animation, motion sequences, motion in-betweening, motion retargeting]
  uses: [animate a game character from a sentence, make an avatar dance to music, predict how a person will move next]
human-object-interaction:
  label: Human-object interaction
  description: Recognising how people and their hands use, hold and touch the things around them.
  terms: [human-object interaction, HOI detection, hand-object interaction, human-object pairs, interaction triplets, affordance, hand-object contact, grasping hands, HICO-DET, V-COCO]
  uses: [tell who is holding or using which thing, see when a shopper picks up a product, know which tool a worker is handling]
human-pose:
  label: Human pose
  description: Locating the joints of people's bodies and hands in images or video, in 2D, in 3D or as a body mesh.
  terms: [human pose estimation, body joints, body keypoints, human keypoint detection, 3D human pose, multi-person pose, hand pose estimation, human mesh recovery, body shape, SMPL, joint heatmaps, limbs and skeleton, whole-body pose]
  uses: [check someone's posture or exercise form, find where arms and legs are in a picture, follow the fingers of a hand, draw a stick figure over an athlete]
  tasks: [keypoint-detection, pose-estimation]
image-classification:
  label: Image classification
  description: Assigning a whole image to a category, also with few, noisy or unbalanced examples.
  terms: [image classification, image recognition, visual recognition, fine-grained classification, few-shot classification, long-tailed recognition, multi-label classification, category discovery, ImageNet top-1 accuracy, image classifier, classification backbone]
  uses: [sort photos into categories, identify the species of a plant or the breed of an animal, say what kind of thing a picture shows]
  tasks: [zero-shot-image-classification]
image-compression:
  label: Image compression
  description: Storing and sending images and video in fewer bits with little visible loss.
  terms: [image compression, video compression, learned image coding, neural video codec, rate-distortion, entropy model, bitrate, lossless and lossy compression, bits per pixel, JPEG, HEVC, VVC]
  uses: [make photo and video files smaller, stream video over a slow connection, save storage and bandwidth without losing quality]
image-generation:
  label: Image generation
  description: Creating new images from text, sketches or noise, and editing or restyling existing ones.
  terms: [image generation, image synthesis, text-to-image, generative adversarial networks, GAN, diffusion models, image editing, style transfer, image-to-image translation, personalized generation, StyleGAN, Stable Diffusion, unconditional generation]
  uses: [make a picture from a written description, turn a photo into a painting or a cartoon, create artwork or product shots, change a photo by giving an instruction]
  tasks: [text-to-image, unconditional-image-generation, text2image, image2image]
image-restoration:
  label: Image restoration
  description: Repairing images and video spoilt by noise, blur, haze, rain, darkness or missing parts.
  terms: [image restoration, denoising, deblurring, dehazing, deraining, low-light enhancement, inpainting, shadow removal, reflection removal, degraded images, artifact removal, image enhancement, video restoration]
  uses: [clean up a grainy or shaky photo, brighten pictures taken at night, remove fog or rain from footage, repair an old scratched photograph, erase something and fill the hole]
image-retrieval:
  label: Image retrieval
  description: Searching a collection for the images or videos that match a picture, a sketch or a sentence.
  terms: [image retrieval, video retrieval, cross-modal retrieval, text-video retrieval, sketch-based retrieval, composed image retrieval, visual search, deep hashing, instance retrieval, query and database images, re-ranking]
  uses: [find pictures that look like this one, search a catalogue by photo, find near duplicates in a photo archive]
medical-imaging:
  label: Medical imaging
  description: Analysing scans, X-rays and microscope slides to support diagnosis and treatment.
  terms: [medical image analysis, medical image segmentation, MRI, CT scans, chest X-ray, histopathology, whole slide images, tumor and lesion, clinical diagnosis, ultrasound, radiology reports, surgical video, retinal fundus, cell microscopy]
  uses: [find a tumour in a scan, screen X-rays for disease, outline organs for a doctor, check a mole or a tissue sample for cancer]
novel-view-synthesis:
  label: Novel view synthesis
  description: Rendering a captured scene from viewpoints where no camera stood.
  terms: [novel view synthesis, neural radiance fields, NeRF, Gaussian splatting, neural rendering, volume rendering, free-viewpoint video, sparse input views, image-based rendering, multiplane images]
  uses: [fly through a place captured in a few photos, see a scene from a new angle, make a photorealistic virtual tour]
object-detection:
  label: Object detection
  description: Finding the objects in an image or a 3D scan, and giving each a box and a class.
  terms: [object detection, object detector, bounding boxes, 3D object detection, region proposals, anchor-free detector, pedestrian detection, open-vocabulary detection, salient object detection, object localization, YOLO, DETR, Faster R-CNN]
  uses: [draw a box round every car or person in a picture, find and count items on a shelf, check whether workers wear helmets, spot animals in camera images]
  tasks: [zero-shot-object-detection]
object-pose:
  label: Object pose
  description: Estimating the position and orientation of a rigid object in three dimensions.
  terms: [object pose estimation, 6D pose, 6DoF pose, category-level pose, rotation and translation, CAD model, pose refinement, 2D-3D correspondences, LINEMOD, YCB-Video]
  uses: [tell a robot arm how a part lies so that it can pick it up, anchor an augmented-reality overlay on a real object, work out which way an item is turned]
object-tracking:
  label: Object tracking
  description: Following one or many objects from frame to frame of a video.
  terms: [object tracking, visual tracking, multi-object tracking, single object tracker, Siamese tracker, tracking-by-detection, data association, tracklets, identity switches, point tracking, MOT17, LaSOT]
  uses: [follow a ball or a player through a match, keep the same ID on each person or vehicle as it moves, make a drone camera follow a target]
ocr:
  label: Text recognition
  description: Finding and reading printed or handwritten text in photos and scanned documents.
  terms: [optical character recognition, OCR, scene text recognition, scene text detection, text spotting, handwritten text recognition, document understanding, document layout analysis, table structure recognition, characters and glyphs, license plate recognition]
  uses: [read receipts or invoices or forms, turn scanned pages into editable text, transcribe handwriting, read number plates or street signs]
  tasks: [optical-character-recognition]
optical-flow:
  label: Optical flow
  description: Measuring how every pixel or 3D point moves between two frames.
  terms: [optical flow, scene flow, flow estimation, dense motion field, pixel displacement, correlation volume, motion estimation between frames, Sintel, RAFT]
  uses: [measure the speed and direction of movement at every pixel, see how water or a crowd flows between frames, get motion vectors from a video]
person-reid:
  label: Person re-identification
  description: Recognising the same person again across different cameras, by body, clothes or gait.
  terms: [person re-identification, ReID, person search, pedestrian retrieval, visible-infrared re-identification, cloth-changing, gait recognition, vehicle re-identification, non-overlapping cameras, Market-1501]
  uses: [find the same person on another camera, trace a lost child across a mall's cameras by their clothes, recognise someone without seeing their face]
point-clouds:
  label: Point clouds
  description: Classifying, segmenting, aligning and completing the sets of 3D points that laser scanners and depth sensors give.
  terms: [point clouds, point cloud registration, point cloud completion, point cloud segmentation, point cloud classification, point cloud upsampling, LiDAR points, unordered point sets, PointNet, ModelNet40]
  uses: [label the points of a laser scan, align two 3D scans, fill the gaps in LiDAR data]
remote-sensing:
  label: Remote sensing
  description: Analysing satellite and aerial images of the Earth.
  terms: [remote sensing, satellite imagery, aerial images, earth observation, land cover mapping, change detection, multispectral and SAR data, geospatial, UAV and drone imagery, building footprints, cross-view geo-localization, Sentinel-2]
  uses: [map crops or forests or floods from space, see how land has changed over the years, find buildings and roads in pictures taken from above]
segmentation:
  label: Segmentation
  description: Outlining objects and regions exactly, by giving every pixel a class or an instance.
  terms: [semantic segmentation, instance segmentation, panoptic segmentation, video object segmentation, interactive segmentation, segmentation masks, pixel-wise labels, image matting, scene parsing, Segment Anything, ADE20K, mIoU]
  uses: [cut a subject out of its background, trace the exact outline of each object, colour every pixel by what it belongs to, replace the background in a video call]
  tasks: [image-segmentation, mask-generation]
super-resolution:
  label: Super-resolution
  description: Enlarging small or low-resolution images and video while adding sharp detail.
  terms: [super-resolution, single image super-resolution, video super-resolution, blind SR, upscaling, low-resolution input, high-resolution output, arbitrary-scale upsampling, bicubic downsampling]
  uses: [enlarge a tiny picture without pixelation, upscale old video to HD or 4K, zoom in and recover detail]
video-generation:
  label: Video generation
  description: Creating and editing video from text, a still image or earlier frames.
  terms: [video generation, video synthesis, text-to-video, image-to-video, video diffusion models, video editing, image animation, video prediction, temporally coherent generated videos]
  uses: [make a short clip from a written prompt, bring a still photo to life, change the look of a whole video]
  tasks: [text-to-video, image-to-video, text2video]
vision-language:
  label: Vision and language
  description: Describing images and video in words, answering questions about them, and tying words to what is seen.
  terms: [vision-language models, image captioning, video captioning, visual question answering, VQA, visual grounding, referring expressions, multimodal large language models, vision-and-language navigation, image-text pre-training, visual reasoning, CLIP]
  uses: [write a caption or alt text for a picture, ask questions about a photo, describe the surroundings to a blind person, chat with an assistant about an image]
  tasks: [image-to-text, visual-question-answering, image-text-to-text, video-text-to-text, image-captioning]
