//! A residual network (He and others, 2016), with the weights' names of timm and torchvision.

use std::collections::HashSet;

use safetensors::{Dtype, SafeTensors};
use taleweft_neural::{Grid, add_scaled};

use crate::{PictureError, Pixels, classes};

/// The shorter side of what the network sees. It takes the whole picture, up to twice as long as that.
const SIDE: usize = 256;

/// ImageNet's mean and deviation of each colour.
const COLOURS: [(f32, f32); 3] = [(0.485, 0.229), (0.456, 0.224), (0.406, 0.225)];

/// Tells what a picture shows, in ImageNet's classes. It knows no faces.
pub struct ImageModel {
    stem: Convolution,
    blocks: Vec<Block>,
    classifier: Convolution,
}

struct Block {
    path: Vec<Convolution>,
    shortcut: Option<Convolution>,
}

/// With the batch norm after it folded in.
struct Convolution {
    weights: Vec<f32>,
    biases: Vec<f32>,
    size: usize,
    stride: usize,
}

/// One plane after another, each row after row.
struct Planes {
    values: Vec<f32>,
    width: usize,
    height: usize,
}

impl ImageModel {
    /// From the bytes of a `model.safetensors`.
    pub fn new(file: &[u8]) -> Result<Self, PictureError> {
        let tensors = SafeTensors::deserialize(file).map_err(|error| PictureError::Model(error.to_string()))?;
        let unused = tensors.names().into_iter().filter(|it| !it.ends_with("num_batches_tracked")).map(String::from);
        let mut loader = Loader { unused: unused.collect(), tensors };
        let (stem, mut blocks) = (loader.normed("conv1", "bn1", 3, 2)?, Vec::new());
        let mut planes = stem.biases.len();
        for layer in 1..=4 {
            while let name = format!("layer{layer}.{}", blocks.iter().filter(|(own, _)| *own == layer).count())
                && loader.has(&format!("{name}.conv1"))
            {
                let stride = if layer > 1 && name.ends_with(".0") { 2 } else { 1 };
                blocks.push((layer, loader.block(&name, &mut planes, stride)?));
            }
        }
        let classifier = Convolution {
            weights: loader.floats("fc.weight", &[classes::COUNT, planes])?,
            biases: loader.floats("fc.bias", &[classes::COUNT])?,
            size: 1,
            stride: 1,
        };
        match loader.unused.into_iter().min() {
            Some(name) => Err(PictureError::Model(format!("it also has {name}"))),
            None => Ok(Self { stem, blocks: blocks.into_iter().map(|(_, block)| block).collect(), classifier }),
        }
    }

    /// The things that a picture likely shows, each followed by its wider kinds: "church", "building".
    pub fn shows(&self, picture: &Pixels) -> Vec<&'static str> {
        classes::likely(&self.probabilities(picture))
    }

    pub(crate) fn probabilities(&self, picture: &Pixels) -> Vec<f32> {
        let shorter = picture.width.min(picture.height);
        let [width, height] = [picture.width, picture.height].map(|side| (side * SIDE / shorter).min(2 * SIDE));
        let colours = picture.resized(width, height).colours;
        let plane = |(at, (mean, deviation)): (usize, (f32, f32))| {
            colours[at..].iter().step_by(3).map(move |&value| (f32::from(value) / 255.0 - mean) / deviation)
        };
        let input = Planes { values: COLOURS.into_iter().enumerate().flat_map(plane).collect(), width, height };
        let start = self.stem.apply(&input).rectified().pooled();
        let last = self.blocks.iter().fold(start, |planes, block| block.apply(&planes));
        let area = last.width * last.height;
        let values = last.values.chunks(area).map(|plane| plane.iter().sum::<f32>() / area as f32).collect();
        let scores = self.classifier.apply(&Planes { values, width: 1, height: 1 }).values;
        let highest = scores.iter().copied().fold(f32::MIN, f32::max);
        let total: f32 = scores.iter().map(|score| (score - highest).exp()).sum();
        scores.iter().map(|score| (score - highest).exp() / total).collect()
    }
}

impl Block {
    fn apply(&self, input: &Planes) -> Planes {
        let mut output = self.path[1..].iter().fold(self.path[0].apply(input), |it, next| next.apply(&it.rectified()));
        let short = self.shortcut.as_ref().map(|shortcut| shortcut.apply(input));
        add_scaled(&mut output.values, 1.0, &short.as_ref().unwrap_or(input).values);
        output.rectified()
    }
}

impl Convolution {
    fn apply(&self, input: &Planes) -> Planes {
        let Planes { values: windows, width, height } = input.windows(self.size, self.stride);
        let (weights, mut values) = (Grid::new(&self.weights, self.weights.len() / self.biases.len()), Vec::new());
        weights.multiply(Grid::new(&windows, width * height), &mut values);
        for (plane, bias) in values.chunks_mut(width * height).zip(&self.biases) {
            plane.iter_mut().for_each(|value| *value += bias);
        }
        Planes { values, width, height }
    }
}

impl Planes {
    /// For each plane and each place in a window, a plane of what lies there. Beyond the edge lie zeros.
    fn windows(&self, size: usize, stride: usize) -> Self {
        let (width, height, margin) = (self.width.div_ceil(stride), self.height.div_ceil(stride), size / 2);
        let planes = self.values.chunks(self.width * self.height);
        let mut values = vec![0.0; planes.len() * size * size * width * height];
        let places = planes.flat_map(|plane| (0..size * size).map(move |at| (plane, at / size, at % size)));
        for ((plane, down, across), target) in places.zip(values.chunks_mut(width * height)) {
            let first = margin.saturating_sub(across).div_ceil(stride).min(width);
            for (y, row) in target.chunks_mut(width).enumerate() {
                let Some(y) = (y * stride + down).checked_sub(margin).filter(|&y| y < self.height) else { continue };
                let source =
                    plane[y * self.width..][..self.width].iter().skip((first * stride + across).max(margin) - margin);
                row[first..].iter_mut().zip(source.step_by(stride)).for_each(|(target, value)| *target = *value);
            }
        }
        Self { values, width, height }
    }

    fn rectified(mut self) -> Self {
        self.values.iter_mut().for_each(|value| *value = value.max(0.0));
        self
    }

    /// The greatest of every second window of three by three. No value is below the edge's zeros.
    fn pooled(&self) -> Self {
        let Self { values: windows, width, height } = self.windows(3, 2);
        let area = width * height;
        let greatest = |own: &[f32], at: usize| own[at..].iter().step_by(area).copied().fold(0.0, f32::max);
        let values = windows.chunks(9 * area).flat_map(|own| (0..area).map(move |at| greatest(own, at))).collect();
        Self { values, width, height }
    }
}

struct Loader<'a> {
    tensors: SafeTensors<'a>,
    unused: HashSet<String>,
}

impl Loader<'_> {
    fn has(&self, layer: &str) -> bool {
        self.unused.contains(&format!("{layer}.weight"))
    }

    fn floats(&mut self, name: &str, shape: &[usize]) -> Result<Vec<f32>, PictureError> {
        let tensor = self.tensors.tensor(name).ok().filter(|it| it.shape() == shape && it.dtype() == Dtype::F32);
        let tensor = tensor.ok_or_else(|| PictureError::Model(format!("it has no {name} of {shape:?} floats")))?;
        self.unused.remove(name);
        Ok(tensor.data().as_chunks().0.iter().map(|&bytes| f32::from_le_bytes(bytes)).collect())
    }

    fn normed(&mut self, name: &str, norm: &str, inputs: usize, stride: usize) -> Result<Convolution, PictureError> {
        let name = format!("{name}.weight");
        let (outputs, size) = match self.tensors.tensor(&name).map(|it| it.shape().to_vec()).as_deref() {
            Ok(&[outputs @ (1..), _, size @ (1 | 3 | 7), _]) => (outputs, size),
            _ => return Err(PictureError::Model(format!("it has no convolution {name}"))),
        };
        let mut weights = self.floats(&name, &[outputs, inputs, size, size])?;
        let mut part = |part: &str| self.floats(&format!("{norm}.{part}"), &[outputs]);
        let (gains, mut biases, means, variances) =
            (part("weight")?, part("bias")?, part("running_mean")?, part("running_var")?);
        for (at, own) in weights.chunks_mut(inputs * size * size).enumerate() {
            let factor = gains[at] / (variances[at] + 1e-5).sqrt();
            own.iter_mut().for_each(|weight| *weight *= factor);
            biases[at] -= factor * means[at];
        }
        Ok(Convolution { weights, biases, size, stride })
    }

    /// A block of two convolutions strides in its first, and a bottleneck of three in its second.
    fn block(&mut self, name: &str, planes: &mut usize, stride: usize) -> Result<Block, PictureError> {
        let (inputs, count, mut path) = (*planes, if self.has(&format!("{name}.conv3")) { 3 } else { 2 }, Vec::new());
        for number in 1..=count {
            let stride = if number == count - 1 { stride } else { 1 };
            let step = self.normed(&format!("{name}.conv{number}"), &format!("{name}.bn{number}"), *planes, stride)?;
            *planes = step.biases.len();
            path.push(step);
        }
        let (shortcut, norm) = (format!("{name}.downsample.0"), format!("{name}.downsample.1"));
        let shortcut = (stride > 1 || inputs != *planes).then(|| self.normed(&shortcut, &norm, inputs, stride));
        match shortcut.transpose()? {
            Some(it) if it.biases.len() != *planes => Err(PictureError::Model(format!("{name} does not add up"))),
            shortcut => Ok(Block { path, shortcut }),
        }
    }
}
