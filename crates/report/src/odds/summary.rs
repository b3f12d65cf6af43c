//! An output's odds in a few figures.

use linstock_core::Value;
use linstock_engine::Method;

use super::Found;
use crate::number::{Z95, decimal, percent};

/// The figures of an output whose outcomes are numbers.
#[derive(Debug, Clone)]
pub(crate) struct Summary {
    pub(crate) mean: f64,
    pub(crate) sd: f64,
    /// How far a sampled mean may be out, at 95% confidence.
    pub(crate) margin: Option<f64>,
    /// The 10th and 90th percentiles.
    pub(crate) middle: [Value; 2],
    /// The chance of 0.
    pub(crate) nought: f64,
}

impl Summary {
    pub(crate) fn of(Found { output, method }: Found<'_>) -> Option<Self> {
        let (mean, sd) = (output.mean()?, output.sd()?);
        let nought = output.outcomes().iter().find(|outcome| outcome.value == Value::Whole(0));
        Some(Self {
            mean,
            sd,
            margin: margin(sd, method),
            middle: [output.percentile(10)?.clone(), output.percentile(90)?.clone()],
            nought: nought.map_or(0.0, |outcome| outcome.p),
        })
    }

    pub(crate) fn mean_text(&self) -> String {
        let margin = self.margin.map(|margin| format!(" ±{}", decimal(margin))).unwrap_or_default();
        decimal(self.mean) + &margin
    }

    /// The middle 80%, for a chart.
    pub(crate) fn span(&self) -> Option<(f64, f64)> {
        let [low, high] = &self.middle;
        Some((low.as_number()?.to_f64(), high.as_number()?.to_f64()))
    }

    pub(crate) fn middle_text(&self) -> String {
        let [low, high] = &self.middle;
        if low == high { low.to_string() } else { format!("{low} to {high}") }
    }
}

/// Half the 95% interval of a sampled mean. One trial says nothing of it.
pub(super) fn margin(sd: f64, method: Method) -> Option<f64> {
    match method {
        Method::Sampled { trials: trials @ 2.., .. } => Some(Z95 * sd / ((trials - 1) as f64).sqrt()),
        _ => None,
    }
}

/// A chance in words. Samples cannot show that something is impossible or certain.
pub(crate) fn chance(p: f64, method: Method) -> String {
    match method {
        Method::Sampled { .. } if p <= 0.0 => "unseen".to_owned(),
        Method::Sampled { .. } if p >= 1.0 => "all".to_owned(),
        _ => percent(p),
    }
}
