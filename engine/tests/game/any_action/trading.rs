use engine::door::{Trade, TradeLine};
use engine::trader::Week;
use engine::units::Currency;

use super::{Passage, Trial, Whim};

impl Trial for Trade {
    const WEIGHT: f64 = 0.2;

    fn invent(whim: &mut Whim) -> Self {
        let payout = whim.mostly(Some(Week::at(whim.situation.now).payout()), Currency::ALL);
        let offers = [(); 2].map(|()| (whim.one_of(Currency::ALL), whim.one_of([0, 1, 60, 60, u64::MAX])));
        Self { payout, offers: offers.into() }
    }

    fn verify(&self, lines: Vec<TradeLine>, passage: Passage) {
        let paid = lines.iter().map(|line| (line.given, -line.cost.cast_signed()));
        let received = lines.iter().map(|line| line.units.cast_signed()).sum();
        passage.assert_gains(paid.chain([(self.payout, received)]));
    }
}
