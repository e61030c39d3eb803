#pragma once

#include <set>
#include <string>
#include <string_view>

/// How Flow turns the names in a catalog into names in code. Letters and digits of any script
/// count.
namespace flowsim::module {

/// `from-orders` is `FromOrders`.
std::string pascal_case(std::string_view name);
/// `from-orders` is `fromOrders`, and a leading capital stays.
std::string typescript_method(std::string_view transform);
/// `fromOrders` is `from_orders`.
std::string python_method(std::string_view transform);

/// `from` is `from_`, `2fa` is `_2fa`, and `a-b` is `a_b`.
std::string python_identifier(std::string_view name);
/// The attribute of a model: as `python_identifier`, and `_meta` is `m_meta`.
std::string python_field(std::string_view property);
/// `a-b/2024` is `a_b._2024`.
std::string python_package(std::string_view collection);

bool is_python_keyword(std::string_view name);
bool starts_with_letter(std::string_view name);

/// `wanted`, with as many underscores after it as make it new to `taken`, which gains it.
std::string claim_name(std::string wanted, std::set<std::string>& taken);

}  // namespace flowsim::module
