//! Where links lead.

/// `SUREFOOT_SITE`, as it is now or as it was in the build. With neither, a link is to be pasted into Surefoot.
pub(crate) fn site() -> String {
    std::env::var("SUREFOOT_SITE")
        .unwrap_or_else(|_| option_env!("SUREFOOT_SITE").unwrap_or("surefoot:").to_owned())
}
