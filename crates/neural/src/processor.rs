//! Chooses the processor's instructions at run time. Only the 8-bit dot product is written for each.
#![allow(unsafe_code)]

use std::sync::LazyLock;

use rten_simd::Isa;
use rten_simd::isa::GenericIsa;
use rten_simd::ops::{BitOps, IntOps, NumOps};

pub(crate) type Floats<M> = <<M as Machine>::Isa as Isa>::F32;
pub(crate) type Integers<M> = <<M as Machine>::Isa as Isa>::I32;

/// A set of instructions. Holding one proves that the processor has them.
pub(crate) trait Machine: Copy {
    type Isa: Isa;
    /// The rows and vectors of the largest tile of sums that stays in registers.
    const TILE: (usize, usize);
    /// Which activation bytes its products take.
    const BYTES: Activations;

    fn isa(self) -> Self::Isa;

    /// Adds to each lane the four products of its activation bytes with its signed weight bytes.
    fn dot(self, sums: Integers<Self>, activations: Integers<Self>, weights: Integers<Self>) -> Integers<Self>;

    /// For [`Activations::Short`]: adds two of those products to each half of a lane, which wraps around.
    fn short_dot(
        self,
        _halves: Integers<Self>,
        _activations: Integers<Self>,
        _weights: Integers<Self>,
    ) -> Integers<Self> {
        unreachable!()
    }

    /// For [`Activations::Short`]: adds to each lane both signed halves of another.
    fn widen(self, _sums: Integers<Self>, _halves: Integers<Self>) -> Integers<Self> {
        unreachable!()
    }
}

/// How a column of activations is laid onto bytes.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Activations {
    /// From 0 to this. Arm would read the top bit as a sign.
    UpTo(u8),
    /// Short enough, as a vector, for sums in 16 bits: see [`crate::runs`].
    #[cfg_attr(not(target_arch = "x86_64"), expect(dead_code))]
    Short,
}

/// Work that is compiled once for each machine. `run` and all that it calls must be `#[inline(always)]`.
pub(crate) trait Kernel {
    fn run<M: Machine>(self, machine: M);
}

#[derive(Clone, Copy)]
pub(crate) struct Portable(GenericIsa);

impl Machine for Portable {
    type Isa = GenericIsa;
    const TILE: (usize, usize) = (4, 2);
    const BYTES: Activations = Activations::UpTo(255);

    #[inline(always)]
    fn isa(self) -> GenericIsa {
        self.0
    }

    #[inline(always)]
    fn dot(
        self,
        mut sums: Integers<Self>,
        mut activations: Integers<Self>,
        mut weights: Integers<Self>,
    ) -> Integers<Self> {
        let ops = self.0.i32();
        for _ in 0..4 {
            let weight = ops.shift_right::<24>(ops.shift_left::<24>(weights));
            sums = ops.mul_add(ops.and(activations, ops.splat(0xff)), weight, sums);
            (activations, weights) = (ops.shift_right::<8>(activations), ops.shift_right::<8>(weights));
        }
        sums
    }
}

/// Declares the machines that have their own instructions, best first, and the `Processor` that chooses among them.
macro_rules! machines {
    ($detected:ident; $(
        $name:ident: $isa:ty, $register:ty, [$($feature:tt),+], $tile:expr, $bytes:expr,
        $($method:ident($($argument:ident),+) = $instructions:expr),+;
    )*) => {
        $(
            #[derive(Clone, Copy)]
            pub(crate) struct $name($isa);

            impl Machine for $name {
                type Isa = $isa;
                const TILE: (usize, usize) = $tile;
                const BYTES: Activations = $bytes;

                #[inline(always)]
                fn isa(self) -> $isa {
                    self.0
                }

                $(
                    #[inline(always)]
                    #[allow(clippy::useless_transmute, reason = "on Arm a vector is the register's own type")]
                    fn $method(self, $($argument: Integers<Self>),+) -> Integers<Self> {
                        use std::mem::transmute;
                        // SAFETY: `self` proves the features, and a vector is a register's bits.
                        unsafe {
                            transmute::<$register, Integers<Self>>($instructions(
                                $(transmute::<Integers<Self>, $register>($argument)),+
                            ))
                        }
                    }
                )+
            }

            impl $name {
                $(#[target_feature(enable = $feature)])+
                fn run(self, kernel: impl Kernel) {
                    kernel.run(self)
                }
            }
        )*

        /// A machine that this processor has.
        #[derive(Clone, Copy)]
        pub(crate) enum Processor {
            $($name($name),)*
            Portable(Portable),
        }

        impl Processor {
            /// All that this processor can run, best first.
            pub(crate) fn all() -> Vec<Self> {
                let own = [$(<$isa>::new().filter(|_| $(std::arch::$detected!($feature))&&+).map(|isa| Self::$name($name(isa))),)*];
                own.into_iter().chain([Some(Self::Portable(Portable(GenericIsa::new())))]).flatten().collect()
            }

            /// How many floats a vector holds: a power of two.
            pub(crate) fn lanes(self) -> usize {
                match self {
                    $(Self::$name(machine) => machine.0.f32().len(),)*
                    Self::Portable(machine) => machine.0.f32().len(),
                }
            }

            pub(crate) fn run(self, kernel: impl Kernel) {
                match self {
                    // SAFETY: `all` made the machine only after it found the features.
                    $(Self::$name(machine) => unsafe { machine.run(kernel) },)*
                    Self::Portable(machine) => kernel.run(machine),
                }
            }
        }
    };
}

impl Processor {
    pub(crate) fn best() -> Self {
        static BEST: LazyLock<Processor> = LazyLock::new(|| Processor::all()[0]);
        *BEST
    }
}

#[cfg(target_arch = "x86_64")]
use {
    rten_simd::isa::{Avx2Isa, Avx512Isa},
    std::arch::x86_64::*,
};

#[cfg(target_arch = "x86_64")]
machines! {
    is_x86_feature_detected;
    Avx512Vnni: Avx512Isa, __m512i, ["avx512f", "avx512vl", "avx512bw", "avx512dq", "avx512vnni", "popcnt"], (8, 3),
        Activations::UpTo(255), dot(sums, a, b) = _mm512_dpbusd_epi32;
    AvxVnni: Avx2Isa, __m256i, ["avx2", "fma", "avxvnni", "popcnt"], (4, 2),
        Activations::UpTo(255), dot(sums, a, b) = _mm256_dpbusd_avx_epi32;
    Avx2: Avx2Isa, __m256i, ["avx2", "fma", "popcnt"], (4, 2),
        Activations::Short, dot(sums, a, b) = avx2_dot, short_dot(halves, a, b) = avx2_short_dot,
        widen(sums, halves) = avx2_widen;
}

#[cfg(target_arch = "x86_64")]
#[inline]
#[target_feature(enable = "avx2")]
fn avx2_dot(sums: __m256i, activations: __m256i, weights: __m256i) -> __m256i {
    avx2_widen(sums, _mm256_maddubs_epi16(activations, weights))
}

#[cfg(target_arch = "x86_64")]
#[inline]
#[target_feature(enable = "avx2")]
fn avx2_short_dot(halves: __m256i, activations: __m256i, weights: __m256i) -> __m256i {
    _mm256_add_epi16(halves, _mm256_maddubs_epi16(activations, weights))
}

#[cfg(target_arch = "x86_64")]
#[inline]
#[target_feature(enable = "avx2")]
fn avx2_widen(sums: __m256i, halves: __m256i) -> __m256i {
    _mm256_add_epi32(sums, _mm256_madd_epi16(halves, _mm256_set1_epi16(1)))
}

#[cfg(target_arch = "aarch64")]
use {rten_simd::isa::ArmNeonIsa, std::arch::aarch64::*};

#[cfg(target_arch = "aarch64")]
machines! {
    is_aarch64_feature_detected;
    NeonDot: ArmNeonIsa, int32x4_t, ["neon", "dotprod"], (8, 3), Activations::UpTo(127), dot(sums, a, b) = sdot;
    Neon: ArmNeonIsa, int32x4_t, ["neon"], (4, 3), Activations::UpTo(127), dot(sums, a, b) = neon_dot;
}

/// `vdotq_s32` is not in stable Rust.
#[cfg(target_arch = "aarch64")]
#[inline]
#[target_feature(enable = "neon", enable = "dotprod")]
fn sdot(mut sums: int32x4_t, activations: int32x4_t, weights: int32x4_t) -> int32x4_t {
    // SAFETY: the instruction touches only these registers.
    unsafe {
        std::arch::asm!(
            "sdot {0:v}.4s, {1:v}.16b, {2:v}.16b", inout(vreg) sums, in(vreg) activations, in(vreg) weights,
            options(pure, nomem, nostack, preserves_flags),
        );
    }
    sums
}

#[cfg(target_arch = "aarch64")]
#[inline]
#[target_feature(enable = "neon")]
fn neon_dot(sums: int32x4_t, activations: int32x4_t, weights: int32x4_t) -> int32x4_t {
    let (activations, weights) = (vreinterpretq_s8_s32(activations), vreinterpretq_s8_s32(weights));
    let low = vmull_s8(vget_low_s8(activations), vget_low_s8(weights));
    vpadalq_s16(sums, vpaddq_s16(low, vmull_high_s8(activations, weights)))
}

#[cfg(not(any(target_arch = "x86_64", target_arch = "aarch64")))]
machines! { nothing; }
