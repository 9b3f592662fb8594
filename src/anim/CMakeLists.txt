find_package(Eigen3 REQUIRED NO_MODULE)
animspec_module(anim PUBLIC animspec_base Eigen3::Eigen)
