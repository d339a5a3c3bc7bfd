use engine::door::{Trade, TradeLine};
use engine::trader::Week;
use engine::units::Currency;

use super::{Arguments, Checked, Opened};

impl Checked for Trade {
    const WEIGHT: f64 = 0.2;

    fn invent(any: &mut Arguments) -> Self {
        let payout = any.mostly(Some(Week::at(any.situation.now).payout()), Currency::ALL);
        let offers = [(); 2].map(|()| (any.one_of(Currency::ALL), any.one_of([0, 1, 60, 60, u64::MAX])));
        Self { payout, offers: offers.into() }
    }

    fn verify(&self, lines: Vec<TradeLine>, opened: Opened) {
        let paid = lines.iter().map(|line| (line.given, -line.cost.cast_signed()));
        let received = lines.iter().map(|line| line.units.cast_signed()).sum();
        opened.assert_gains(paid.chain([(self.payout, received)]));
    }
}
