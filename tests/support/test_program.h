#pragma once

#include <QFileInfo>
#include <QTest>

#include <map>
#include <memory>

namespace impulselab::test {

using TestMaker = std::unique_ptr<QObject> (*)();

inline std::map<QString, TestMaker>& testsByFile() {
    static std::map<QString, TestMaker> tests;
    return tests;
}

template <class Test>
bool registerTest(const char* file) {
    const TestMaker make = []() -> std::unique_ptr<QObject> { return std::make_unique<Test>(); };
    return testsByFile().emplace(QFileInfo(file).baseName(), make).second;
}

/// The first argument names a file, such as sat_test. The others are Qt Test's.
inline int runNamedTest(QStringList arguments) {
    const auto found = testsByFile().find(arguments.value(1));
    if (found == testsByFile().end()) {
        qWarning("Name a test's file first, without its suffix.");
        return 2;
    }
    arguments.removeAt(1);
    return QTest::qExec(found->second().get(), arguments);
}

} // namespace impulselab::test

#define REGISTER_TEST(Test) const bool has##Test = impulselab::test::registerTest<Test>(__FILE__);
