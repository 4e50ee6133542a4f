"""Publications: scheduled drafts, approval, subscribers, and delivery."""
