//! Where links lead.

/// `SUREFOOT_SITE`, as it is now or as it was in the build. With neither, a link is to be pasted into Surefoot.
pub(crate) fn site() -> String {
    let now = std::env::var("SUREFOOT_SITE").ok();
    let sites = [now.as_deref(), option_env!("SUREFOOT_SITE")];
    sites.into_iter().flatten().map(str::trim).find(|site| !site.is_empty()).unwrap_or("surefoot:").to_owned()
}
