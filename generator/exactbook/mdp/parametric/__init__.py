"""The discount as an unknown: values as functions of γ, and where each policy is optimal."""
