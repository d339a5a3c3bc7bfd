//! Sending a request until it is answered. Its request id makes that safe.

use std::time::Duration;

use crate::error::DoorError;

const FIRST_PAUSE: Duration = Duration::from_millis(400);
const LONGEST_PAUSE: Duration = Duration::from_secs(5);

/// One request, and the page that waits for it.
pub trait Sender {
    fn send(&self) -> impl Future<Output = Result<String, DoorError>>;
    fn sleep(&self, duration: Duration) -> impl Future<Output = ()>;
    /// Hears, after each try, why the request must be sent again, if it is for want of a server.
    fn note_outage(&self, outage: Option<&DoorError>);
}

pub async fn until_answered(sender: &impl Sender) -> Result<String, DoorError> {
    let mut pause = FIRST_PAUSE;
    loop {
        let result = sender.send().await;
        let outage = result.as_ref().err().filter(|error| error.is_transient());
        sender.note_outage(outage);
        match result.as_ref().err().and_then(DoorError::retry_after) {
            Some(wait) => sender.sleep(wait).await,
            None if outage.is_some() => {
                sender.sleep(pause).await;
                pause = (pause * 2).min(LONGEST_PAUSE);
            }
            None => return result,
        }
    }
}

#[cfg(test)]
mod tests {
    use std::cell::RefCell;

    use engine::refusal::Refusal;
    use futures::FutureExt;

    use super::*;

    /// Refuses with each of its errors in turn, and then answers.
    #[derive(Default)]
    struct Script {
        errors: RefCell<Vec<DoorError>>,
        slept_millis: RefCell<Vec<u128>>,
        outages: RefCell<Vec<bool>>,
    }

    impl Sender for Script {
        async fn send(&self) -> Result<String, DoorError> {
            self.errors.borrow_mut().pop().map_or(Ok("answer".into()), Err)
        }

        async fn sleep(&self, duration: Duration) {
            self.slept_millis.borrow_mut().push(duration.as_millis());
        }

        fn note_outage(&self, outage: Option<&DoorError>) {
            self.outages.borrow_mut().push(outage.is_some());
        }
    }

    fn play(mut errors: Vec<DoorError>) -> (Result<String, DoorError>, Vec<u128>, Vec<bool>) {
        errors.reverse();
        let script = Script { errors: errors.into(), ..Script::default() };
        let result = until_answered(&script).now_or_never().unwrap();
        (result, script.slept_millis.take(), script.outages.take())
    }

    #[test]
    fn the_pause_doubles_up_to_five_seconds_and_the_outage_ends_with_the_answer() {
        let (result, slept, outages) = play(vec![DoorError::Unreachable; 6]);
        assert_eq!(result, Ok("answer".into()));
        assert_eq!(slept, [400, 800, 1600, 3200, 5000, 5000]);
        assert_eq!(outages, [true, true, true, true, true, true, false]);
    }

    #[test]
    fn a_wait_that_the_server_names_is_kept_and_is_no_outage() {
        let (result, slept, outages) =
            play(vec![DoorError::RateLimited { seconds: 3 }, Refusal::TooSoon { millis: 70 }.into()]);
        assert_eq!((result.is_ok(), slept, outages), (true, vec![3000, 70], vec![false; 3]));
    }

    #[test]
    fn a_refusal_after_an_outage_is_final() {
        let (result, slept, outages) = play(vec![DoorError::Closed, Refusal::NoKey.into()]);
        assert_eq!((result, slept, outages), (Err(Refusal::NoKey.into()), vec![400], vec![true, false]));
    }
}
